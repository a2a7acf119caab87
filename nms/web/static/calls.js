// Talking to the server. Only HTML that the server has escaped is ever inserted as HTML.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function askForToken() {
  const dialog = $("#sign-in");
  if (!dialog.open) {
    dialog.returnValue = "";
    dialog.showModal();
  }
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    if (dialog.returnValue) sessionStorage.token = $("#token").value;
    resolve(Boolean(dialog.returnValue));
  }, { once: true }));
}

// Throws the server's own message if it refuses.
export async function call(path, { json, ...options } = {}) {
  const headers = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  if (json) {
    options = { method: "POST", body: JSON.stringify(json), ...options };
    headers["Content-Type"] = "application/json";
  }
  const reply = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("The server does not answer. Is nms serve still running?");
  });
  if (reply.status === 401 && await askForToken()) return call(path, { json, ...options });
  if (!reply.ok) throw new Error((await reply.json().catch(() => ({}))).detail ?? `The server failed (${reply.status}).`);
  return reply;
}

export async function fragment(path, options) {
  const holder = document.createElement("template");
  holder.innerHTML = await (await call(path, options)).text();
  return holder.content;
}

const latest = new WeakMap();

// Shows what `work` gives, or its error, unless later work has been meant for the same place.
export async function fill(place, work) {
  const mine = Promise.resolve(work()).catch((error) => element("p", "error", error.message));
  latest.set(place, mine);
  place.ariaBusy = !place.matches(".preview");
  const content = await mine;
  if (latest.get(place) !== mine) return;
  place.ariaBusy = false;
  place.replaceChildren(content ?? "");
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
