// Sends what the page's buttons offer to the API. No rule is known here.

import { closeDialog, openDialog, refuse, say } from "./overlays.js";
import { announce, redraw, showActing } from "./regions.js";

const api = document.querySelector("meta[name=api]").content;
const UNREACHABLE = "The table is not answering. Start Everyroll again, and then try once more.";
const LARGEST_UPLOAD = 200_000;
let pending = 0;
// A command that got no answer keeps its id, so that trying again cannot do it twice.
let unanswered = null;

// crypto.randomUUID is missing on plain HTTP.
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

async function working(task) {
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  try {
    await task();
  } catch (error) {
    refuse(error instanceof TypeError ? UNREACHABLE : "Something went wrong. Reload the page.");
  } finally {
    if (!--pending) document.body.removeAttribute("aria-busy");
  }
}

async function post(path, body, type) {
  const response = await fetch(api + path, { method: "POST", body, headers: { "Content-Type": type } });
  return { status: response.status, ...(await response.json()) };
}

// A field named "entrants.abc" becomes command.entrants.abc.
function fill(command, form) {
  for (const input of form.querySelectorAll("input[name]")) {
    const [key, inner] = input.name.split(".");
    const value = Number(input.type === "checkbox" ? input.checked : input.value);
    if (inner) command[key][inner] = value;
    else command[key] = value;
  }
}

async function send(button) {
  const order = { command: JSON.parse(button.dataset.command), stamp: button.dataset.stamp };
  if (button.form && button.type === "submit") fill(order.command, button.form);
  const text = JSON.stringify(order);
  if (unanswered?.text !== text) unanswered = { text, id: newId() };
  const body = JSON.stringify({ ...order, id: unanswered.id });
  const answer = await post("/commands", body, "application/json");
  unanswered = null;
  if (answer.error) {
    refuse(answer.error);
    // A stamped command is refused when this page is behind the table.
    if (order.stamp) await redraw();
    return;
  }
  closeDialog();
  await redraw();
  say(button.dataset.says);
  announce();
}

async function upload(files, side) {
  const done = [];
  const refused = [];
  for (const file of files) {
    const query = new URLSearchParams({ file: file.name, ...(side && { side }) });
    const body = file.slice(0, LARGEST_UPLOAD + 1);
    const answer = await post(`/characters?${query}`, body, "application/yaml");
    if (answer.error) refused.push(answer.error);
    else done.push(`${answer.summary}.`);
  }
  if (done.length) await redraw();
  if (refused.length) refuse([...refused, ...(done.length ? ["", "The rest went in:", ...done] : [])].join("\n"));
  else say(done.join("\n"));
}

function repick(form) {
  if (form.reportValidity()) working(() => redraw(`?${new URLSearchParams(new FormData(form))}`));
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("opens" in button.dataset) openDialog(button.querySelector("template"));
  if (button.dataset.step) {
    const input = button.parentElement.querySelector("input");
    const stepped = Number(input.value) + Number(button.dataset.step);
    input.value = Math.min(Math.max(stepped, input.min), input.max);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (button.dataset.command) {
    event.preventDefault();
    // The second tap of a double tap would land on whatever button comes next.
    const doubled = event.detail > 1 && !("repeats" in button.dataset);
    if (pending || doubled) return;
    if (button.type !== "submit" || (button.form?.reportValidity() ?? true)) working(() => send(button));
  }
});

addEventListener("submit", (event) => {
  if (event.target.method !== "dialog") event.preventDefault();
});

addEventListener("change", ({ target }) => {
  if ("upload" in target.dataset) {
    const files = [...target.files];
    target.value = "";
    working(() => upload(files, target.dataset.upload));
  } else if (target.form && "picks" in target.form.dataset) {
    repick(target.form);
  }
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const side = event.target.closest(".side")?.querySelector("[data-upload]").dataset.upload;
  working(() => upload(files, side));
});

addEventListener("pageshow", (event) => event.persisted && working(redraw));
showActing();
