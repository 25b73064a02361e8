// An adventure's zip going out, and coming in after its preview, and the games' ready adventures.

import { openDialog, refuse, say } from "./overlays.js";
import { newId, post } from "./posting.js";
import { isWorking, redraw, working } from "./regions.js";
import { element } from "./uploads.js";

/** @typedef {{kind: string, name: string, found: string}} Part */

const api = document.querySelector("meta[name=api]").getAttribute("content");
const home = api.replace("/api/campaigns/", "/c/");
const LARGEST_ZIP = 200_000_000;
// A longer list starts folded.
const SHOWN = 12;
const KINDS = { page: "Pages", encounter: "Encounters", creature: "Creatures", clock: "Clocks", map: "Maps", pack: "Packs" };
const CLASHES = {
  keep: ["Keep mine", "The adventure uses yours in their place."],
  replace: ["Replace mine", "A page keeps your text as an earlier version."],
  both: ["Have both", "The adventure’s get a number after their names, and its links follow."],
};

/**
 * @param {string} title
 * @param {string[]} names
 * @param {boolean} [open]
 */
function section(title, names, open = names.length <= SHOWN) {
  const list = element("ul", {}, element("li", {}, names.join(" · ")));
  return names.length && element("details", { open }, element("summary", {}, `${title} (${names.length})`), list);
}

/** @param {Part[]} parts */
function clashes(parts) {
  // With some of it here already, this is a second import, and what differs was changed in play.
  const usual = parts.some(({ found, kind }) => found === "same" && kind === "page") ? "keep" : "both";
  const choices = Object.entries(CLASHES).map(([value, [label, more]]) =>
    element("label", {}, element("input", { type: "radio", name: "clashes", value, checked: value === usual }), element("span", {}, label, element("small", {}, more))),
  );
  return element("fieldset", { className: "clashes" }, element("legend", {}, "What should become of those?"), ...choices);
}

/** @param {Record<string, any>} preview */
function shown({ name, description, parts, pictures, left_out }) {
  /** @type {(found: string, kind?: string) => string[]} */
  const names = (found, kind) =>
    /** @type {Part[]} */ (parts).filter((part) => part.found === found && (!kind || part.kind === kind)).map((part) => (kind ? part.name : `${part.name} (${part.kind})`));
  const [differing, here] = [names("differs"), names("same")];
  const isHere = here.length === parts.length;
  const has = pictures ? ` It has ${pictures} picture${pictures > 1 ? "s" : ""}.` : "";
  return element(
    "div",
    { className: "import" },
    element("h2", { id: "dialog-title" }, name),
    element("p", { className: "aside" }, `${description} ${isHere ? "All of it is here already." : `Nothing is added yet.${has}`}`),
    section("You have something else of the same name", differing),
    differing.length && clashes(parts),
    ...Object.entries(KINDS).map(([kind, title]) => section(title, names("new", kind))),
    section("Here already", here, false),
    section("Files left out", left_out),
    element(
      "p",
      { className: "inline" },
      !isHere && element("button", { id: "import-adventure", className: "primary" }, "Add the adventure"),
      element("button", { onclick: closeDialog }, isHere ? "Close" : "Cancel"),
    ),
  );
}

function closeDialog() {
  /** @type {HTMLDialogElement} */ (document.getElementById("dialog")).close();
}

/** @param {File} file */
export async function reviewAdventure(file) {
  if (file.size > LARGEST_ZIP) return refuse(`${file.name} is larger than the limit of ${LARGEST_ZIP / 1e6} MB.`);
  const query = new URLSearchParams({ file: file.name });
  const preview = await post(`/adventure-previews?${query}`, file, "application/zip");
  if (preview.error) return refuse(preview.error);
  say();
  document.getElementById("dialog-body").replaceChildren(shown(preview));
  openDialog("dialog");
  document.getElementById("dialog").focus();
  query.set("id", newId());
  document.getElementById("import-adventure")?.addEventListener("click", () => isWorking() || working(add));

  async function add() {
    const picked = document.querySelector("[name=clashes]:checked");
    if (picked instanceof HTMLInputElement) query.set("clashes", picked.value);
    const answer = await post(`/adventure?${query}`, file, "application/zip");
    if (answer.error) return refuse(answer.error);
    closeDialog();
    if (answer.page && location.pathname === `${home}/journal`) history.replaceState(null, "", `?page=${answer.page}`);
    await redraw(location.search);
    say(`${answer.summary}.`);
  }
}

/**
 * A plain link would save a refusal as if it were the zip.
 * @param {string} query
 */
async function exportAdventure(query) {
  const response = await fetch(`${api}/adventure${query}`);
  if (!response.ok) return refuse((await response.json()).error);
  const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Exported as ${download}.`);
}

/** @param {string} game */
async function playReady(game) {
  const answer = await post(`/ready-adventures/${game}`, "{}", "application/json");
  if (answer.error) return refuse(answer.error);
  localStorage.setItem(`beside ${home}`, answer.page);
  location.assign(`${home}/play/${game}`);
}

addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-exports], button[data-ready]");
  if (!(button instanceof HTMLElement) || isWorking()) return;
  const { ready, exports } = button.dataset;
  working(() => (ready ? playReady(ready) : exportAdventure(exports)));
});

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches("[data-adventure]") && target.files.length)) return;
  const file = target.files[0];
  target.value = "";
  working(() => reviewAdventure(file));
});

// Before the drop is taken for a character's file.
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !/\.zip$/i.test(file.name) || document.getElementById("bar").dataset.role !== "gm") return;
    event.preventDefault();
    event.stopPropagation();
    working(() => reviewAdventure(file));
  },
  true,
);
