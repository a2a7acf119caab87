// The three tabs, solving and grading. A problem's link keeps it after the #, which no server or proxy logs.

import { $, call, element, fill, fragment, onSubmit } from "./calls.js";
import { openOwnBank } from "./bank.js";

const TYPING_PAUSE = 120;
const problem = $("#problem");
let solved = "";

function preview(field) {
  const text = field.value;
  fill(field.nextElementSibling, () => text.trim() && fragment("page/typeset", { json: { text } }));
}

function solve(text) {
  solved = text;
  if (problem.value !== text) problem.value = text;
  preview(problem);
  fill($("#solution"), () => text && fragment("page/solution", { json: { text } }));
}

function ask(text) {
  history.pushState(null, "", `#solve?${new URLSearchParams({ q: text })}`);
  solve(text);
}

function followAddress() {
  const [name, query] = location.hash.slice(1).split(/\?(.*)/s);
  const tab = ["grade", "bank"].includes(name) ? name : "solve";
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== tab;
  for (const link of document.querySelectorAll(".top a")) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  const text = new URLSearchParams(query).get("q");
  if (tab === "solve" && text && text !== solved) solve(text);
  if (tab === "grade" && !$("#question").value) {
    $("#question").value = problem.value;
    preview($("#question"));
  }
  if (tab === "bank") openOwnBank();
}

for (const field of document.querySelectorAll("[data-preview]")) {
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, TYPING_PAUSE, field);
  });
}

problem.addEventListener("keydown", (event) => {
  // In a Chinese input method, Enter picks a word.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  problem.form.requestSubmit();
});
onSubmit(problem.form, () => ask(problem.value));
for (const button of document.querySelectorAll("[data-example]")) button.onclick = () => ask(button.dataset.example);

$("#solution").addEventListener("toggle", ({ target }) => {
  if (target.id !== "graph" || !target.open || target.querySelector("img")) return;
  fill(target.lastElementChild, async () => {
    const picture = Object.assign(new Image(), { alt: "Each formula as a tree, with its shared variables joined" });
    picture.src = URL.createObjectURL(await (await call("page/graph", { json: { text: solved } })).blob());
    await picture.decode();
    URL.revokeObjectURL(picture.src);
    return picture;
  });
}, true);

$("#solution").addEventListener("click", async ({ target }) => {
  if (target.id !== "copy-link") return;
  history.replaceState(null, "", `#solve?${new URLSearchParams({ q: solved })}`);
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
  } catch {
    prompt("Copy this link:", location.href); // A page without HTTPS has no clipboard.
  }
});

onSubmit($("#grade-form"), () => fill($("#verdict"), async () => {
  const json = { question: $("#question").value, given: $("#given").value, key: $("#key").value };
  const { verdict, reason } = await (await call("api/grade", { json })).json();
  const remark = verdict === "right" ? "" : element("span", "", reason);
  return element("div", `card verdict ${verdict.replace(" ", "-")}`, element("strong", "", verdict), remark);
}));

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
$("#theme").onclick = () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
};

for (const link of document.querySelectorAll(".top a")) {
  link.onclick = (event) => {
    event.preventDefault(); // Or the page would scroll to the section.
    history.pushState(null, "", link.hash);
    followAddress();
  };
}
addEventListener("popstate", followAddress);
followAddress();
if (!solved) problem.focus();
