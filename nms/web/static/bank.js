// The Bank tab: an upload, its check, and its findings.

import { $, call, fill, fragment, onSubmit } from "./calls.js";

const POLL_PAUSE = 400, KEEP_ALIVE = 60_000, MATCHES = 5;
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
let bank = "", file, verdict;

function forget() {
  if (bank && bank !== "default") call(`api/banks/${bank}`, { method: "DELETE", keepalive: true }).catch(() => {});
  bank = "";
  $("#held").hidden = true;
}

function show(status) {
  const isRunning = ["waiting", "checking"].includes(status.state), isChecked = status.state === "checked";
  const size = count(status.problems, "problem") + (status.skipped ? `, and ${count(status.skipped, "record")} that could not be read` : "");
  const sentences = {
    read: `${size}.`,
    waiting: "Waiting for another check to finish.",
    checking: `Checked ${status.done.toLocaleString("en")} of ${count(status.problems, "problem")}.`,
    checked: `${size}. The surest suspects come first.`,
    failed: status.error,
  };
  $("#held").hidden = false;
  $("#bank-name").textContent = status.name;
  $("#bank-status").textContent = sentences[status.state];
  Object.assign($("#progress"), { hidden: !isRunning, max: status.problems, value: status.done });
  $("#check").hidden = isRunning || isChecked;
  $("#downloads").hidden = $("#counts").hidden = !isChecked;
  for (const button of $("#counts").children) {
    button.firstChild.textContent = status.counts[button.dataset.verdict].toLocaleString("en");
  }
  return isRunning;
}

async function follow(path, options) {
  const own = bank;
  let status = await (await call(path, options)).json();
  while (own === bank && show(status)) {
    await new Promise((resolve) => setTimeout(resolve, POLL_PAUSE));
    if (own === bank) status = await (await call(`api/banks/${own}`)).json();
  }
  if (own === bank && status.state === "checked") list("differs");
}

const findingsFrom = (start) => fragment(`page/banks/${bank}?${new URLSearchParams({ verdict, start })}`);

function list(chosen) {
  verdict = chosen;
  for (const button of $("#counts").children) button.ariaPressed = button.dataset.verdict === chosen;
  fill($("#findings"), () => findingsFrom(0));
}

const reportingErrors = (work) => work.catch((error) => fill($("#upload-status"), () => Promise.reject(error)));
const check = () => reportingErrors(follow(`api/banks/${bank}/check`, { method: "POST" }));

function upload(chosen) {
  if (!(file = chosen ?? file)) return;
  forget();
  for (const place of ["#findings", "#matches"]) $(place).replaceChildren();
  const own = file, query = new URLSearchParams([["name", own.name], ...new FormData($("#columns"))]);
  fill($("#upload-status"), async () => {
    const { id } = await (await call(`api/banks?${query}`, { method: "POST", body: own })).json();
    if (own !== file) return void call(`api/banks/${id}`, { method: "DELETE" });
    forget();
    bank = id;
    check();
  });
}

export function openOwnBank() {
  if (bank || file || !("own" in $("#bank").dataset)) return;
  bank = "default";
  reportingErrors(follow("api/banks/default"));
}

$("#file").onchange = ({ target }) => {
  upload(target.files[0]);
  target.value = ""; // So that the same file can be chosen again once it is mended.
};
onSubmit($("#columns"), upload);
for (const name of ["dragover", "dragleave", "drop"]) {
  $("#bank").addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("#upload").classList.toggle("over", name === "dragover");
    if (name === "drop") upload(event.dataTransfer.files[0]);
  });
}
$("#check").onclick = check;
for (const button of $("#counts").children) button.onclick = () => list(button.dataset.verdict);

$("#findings").addEventListener("click", ({ target }) => {
  if (!target.matches(".more") || target.disabled) return;
  target.disabled = true;
  reportingErrors(findingsFrom(target.dataset.start).then((more) => {
    const first = more.firstElementChild;
    target.replaceWith(more);
    first.tabIndex = -1;
    first.focus();
  }).finally(() => { target.disabled = false; }));
});

$("#findings").addEventListener("toggle", ({ target }) => {
  const { similarTo: text, id } = target.dataset;
  if (!text || !target.open) return;
  const path = `page/similar?${new URLSearchParams({ but: id })}`;
  fill(target.lastElementChild, () => fragment(path, { json: { text, bank, top: MATCHES + 1 } }));
}, true);

onSubmit($("#search-form"), () => {
  fill($("#matches"), () => fragment("page/similar", { json: { text: $("#query").value, bank, top: MATCHES } }));
});

for (const button of $("#downloads").children) {
  button.onclick = () => reportingErrors(call(`api/banks/${bank}/findings.${button.dataset.download}`).then(async (reply) => {
    const name = $("#bank-name").textContent.replace(/\.\w+$/, "");
    const link = Object.assign(document.createElement("a"), { download: `${name}-checked.${button.dataset.download}` });
    link.href = URL.createObjectURL(await reply.blob());
    link.click();
    setTimeout(URL.revokeObjectURL, KEEP_ALIVE, link.href);
  }));
}

setInterval(() => bank && call(`api/banks/${bank}`).catch(() => {}), KEEP_ALIVE);
addEventListener("pagehide", forget);
