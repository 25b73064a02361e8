// Files that are chosen or dropped. Our own go straight in, unless they replace something. Any other shows its preview first.

import { openDialog, refuse, say } from "./overlays.js";
import { newId, post } from "./posting.js";
import { isWorking, redraw, working } from "./regions.js";

const LARGEST_IMPORT = 5_000_000;
const LARGEST_FILE = 200_000;
// A longer list starts folded.
const SHOWN = 8;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(file);
    reader.readAsDataURL(file);
  });
}

// A player's file waits for the GM, who sees what it changes.
async function propose([file], updating) {
  const query = new URLSearchParams({ file: file.name, ...(updating && { updating }) });
  await report(await post(`/files?${query}`, file.slice(0, LARGEST_FILE + 1), "application/yaml"));
}

async function restore([file]) {
  openDialog("dialog", document.getElementById("restoring"));
  const dialog = document.getElementById("dialog");
  dialog.focus();
  document.getElementById("restored-name").textContent = file.name;
  document.getElementById("restore-nothing").onclick = () => dialog.close();
  document.getElementById("restore").onclick = () => isWorking() || working(send);

  async function send() {
    const answer = await post(`/restore?${new URLSearchParams({ file: file.name })}`, file, "application/vnd.sqlite3");
    if (!answer.error) dialog.close();
    if (answer.link) location.assign(answer.link);
    else await report(answer);
  }
}

async function report(answer) {
  if (answer.error) return refuse(answer.error);
  await redraw();
  say(`${answer.summary}.`);
}

async function upload(files, side, updating) {
  if (document.getElementById("bar").dataset.role !== "gm") return propose(files, updating);
  if (files.reduce((size, file) => size + file.size, 0) > LARGEST_IMPORT) {
    const what = files.length > 1 ? "Together, these files are" : `${files[0].name} is`;
    return refuse(`${what} larger than the limit of ${LARGEST_IMPORT.toLocaleString("en")} bytes.`);
  }
  let body;
  try {
    body = JSON.stringify({ files: await Promise.all(files.map(encoded)), side: side || null, id: newId() });
  } catch (file) {
    return refuse(`${file.name} cannot be read. If it is a folder, open it and choose its files.`);
  }
  return review(body);
}

export async function review(body, added) {
  const preview = await post("/import-previews", body, "application/json");
  if (preview.error) return refuse(preview.error);
  if (preview.formats.join() === "Everyroll" && !preview.not_understood.length && !preview.read.some((each) => each.replaces)) return add(body, added);
  say();
  const template = document.createElement("template");
  template.content.append(shown(preview, JSON.parse(body).side));
  openDialog("dialog", template);
  document.getElementById("dialog").focus();
  document.getElementById("import").onclick = () => isWorking() || working(() => add(body, added));
  document.getElementById("import-nothing").onclick = ({ target }) => target.closest("dialog").close();
}

async function add(body, added) {
  const answer = await post("/imports", JSON.stringify({ ...JSON.parse(body), crowd_waits: true }), "application/json");
  if (answer.error) return refuse(answer.error);
  added?.();
  document.getElementById("import")?.closest("dialog").close();
  await redraw();
  if (answer.refused.length) refuse([...answer.refused, "", "The rest went in:", `${answer.summary}.`].join("\n"));
  else say(`${answer.summary}.`);
}

function shown({ formats, read, not_understood, differences, refused, items, items_mapped_fully, columns }, side) {
  const things = read.map(({ name, detail, problems, replaces, facts, changes }) =>
    element(
      "li",
      {},
      element("b", {}, name),
      replaces && element("span", { className: "tag warn" }, "Replaces the one here"),
      element("small", {}, detail),
      ...facts.map((fact) => element("small", {}, fact)),
      ...problems.map((problem) => element("small", { className: "problem" }, problem)),
      changes.length && changed(changes),
    ),
  );
  const mapped = items ? ` ${items_mapped_fully} of ${items} items map fully.` : "";
  const joins = side === "party" ? " Characters will join the party, where the players see them." : "";
  return element(
    "div",
    { className: "import" },
    element("h2", { id: "dialog-title" }, `Import from ${new Intl.ListFormat("en").format(formats)}`),
    element("p", { className: "aside" }, `Nothing is added yet.${joins}${mapped}`),
    section("Files left out", refused.map((reason) => element("li", { className: "refused" }, reason))),
    section("Read", things),
    section("Columns", byTable(columns), columns.length),
    section("Not understood", bySubject(not_understood), not_understood.length),
    section("Where the file differs", bySubject(differences), differences.length),
    element(
      "p",
      { className: "inline" },
      element("button", { id: "import", className: "primary" }, verb(read)),
      element("button", { id: "import-nothing" }, "Cancel"),
    ),
  );
}

function byTable(columns) {
  const tables = new Map();
  for (const { table, heading, read_as } of columns) {
    if (!tables.has(table)) tables.set(table, element("dl", {}));
    tables.get(table).append(element("dt", {}, heading), element("dd", {}, read_as));
  }
  return [...tables].map(([table, list]) => element("li", { className: "columns" }, element("small", {}, table), list));
}

function verb(read) {
  const replaced = read.filter((each) => each.replaces).length;
  if (read.length === 1) return replaced ? "Replace it" : "Add it";
  return `Add all ${read.length}${replaced ? `, replacing ${replaced}` : ""}`;
}

function changed(changes) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text || "–")));
  return element("table", { className: "changes" }, row("th", ["What", "Now", "In the file"]), ...changes.map((cells) => row("td", cells)));
}

function bySubject(remarks) {
  const subjects = new Map();
  for (const { subject, text } of remarks) {
    if (!subjects.has(subject)) subjects.set(subject, element("li", {}, element("b", {}, subject)));
    subjects.get(subject).append(element("small", {}, text));
  }
  return [...subjects.values()];
}

function section(title, entries, count = entries.length) {
  const heading = element("summary", {}, `${title} (${count})`);
  return count && element("details", { open: entries.length <= SHOWN }, heading, element("ul", {}, ...entries));
}

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-upload], [data-restores]") || !target.files.length) return;
  const files = [...target.files];
  target.value = "";
  working(() => ("restores" in target.dataset ? restore(files) : upload(files, target.dataset.upload, target.dataset.updating)));
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const side = event.target.closest(".side")?.querySelector("[data-upload]")?.dataset.upload;
  working(() => upload(files, side));
});
