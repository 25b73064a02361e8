// Sends what the page's buttons offer to the API. No rule is known here.

import { converse } from "./asking.js";
import { openDialog, refuse, say } from "./overlays.js";
import { announce, isWorking, redraw, showActing, working } from "./regions.js";
import "./steppers.js";

const api = document.querySelector("meta[name=api]").content;
const LARGEST_UPLOAD = 200_000;
// A command that got no answer keeps its id, so that trying again cannot do it twice.
let unanswered = null;

// crypto.randomUUID is missing on plain HTTP.
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

async function post(path, body, type) {
  const response = await fetch(api + path, { method: "POST", body, headers: { "Content-Type": type } });
  return { status: response.status, ...(await response.json()) };
}

// A field named "entrants.abc" becomes command.entrants.abc.
function fill(command, form) {
  for (const input of form.querySelectorAll("input[name]")) {
    const [key, inner] = input.name.split(".");
    const value = { checkbox: input.checked, number: Number(input.value) }[input.type] ?? input.value;
    if (inner) command[key][inner] = Number(value);
    else command[key] = value;
  }
}

function send(button) {
  const order = { command: JSON.parse(button.dataset.command), stamp: button.dataset.stamp };
  if (button.form && button.type === "submit") fill(order.command, button.form);
  const text = JSON.stringify(order);
  if (unanswered?.text !== text) unanswered = { text, id: newId() };
  const { id } = unanswered;
  const submit = (answers) => post("/commands", JSON.stringify({ ...order, id, answers }), "application/json");
  converse(submit, async (reply) => {
    unanswered = null;
    refuse(reply.error ?? "");
    // A stamped command is refused when this page is behind the table.
    if (reply.error) return order.stamp && redraw();
    if (!("stays" in button.dataset)) button.closest("dialog")?.close();
    await redraw();
    say(button.dataset.says);
    announce();
  });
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
  if ("opens" in button.dataset) openDialog("dialog", button.querySelector("template"));
  if (button.id === "open-roller") openDialog("roller");
  if (button.dataset.rolls) {
    button.form.expression.value = button.dataset.rolls;
    button.form.querySelector("[data-command]").click();
  }
  if (button.dataset.command) {
    event.preventDefault();
    // The second tap of a double tap would land on whatever button comes next.
    const doubled = event.detail > 1 && !("repeats" in button.dataset);
    if (isWorking() || doubled) return;
    if (button.type !== "submit" || (button.form?.reportValidity() ?? true)) send(button);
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
  }
});

addEventListener("input", ({ target }) => {
  if (target.form && "picks" in target.form.dataset) repick(target.form);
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
