// The GM's keys. Each does what a tap on one control would, so no rule is known here.

import { openDialog } from "./overlays.js";
import { inTurn } from "./regions.js";

const OFF = "everyroll-keys-off";
const isGm = document.getElementById("bar").dataset.role === "gm";

/** @param {string} selector */
const one = (selector) => () => document.querySelector(selector);

/** @param {number} step */
function tab(step) {
  const tabs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#doing [name=do]")]);
  return tabs.at((tabs.findIndex((each) => each.checked) + step) % tabs.length);
}

/** @type {Record<string, [string, () => Element | null | undefined]>} */
const KEYS = {
  n: ["The main button", one("#next")],
  a: ["Attack, and end the turn", one("#and-end")],
  e: ["End the turn", one("#pass, #next[data-command*='\"end-turn\"']")],
  "]": ["The next kind of action", () => tab(1)],
  "[": ["The kind of action before", () => tab(-1)],
  r: ["Ask for a roll", one("#do-call")],
  c: ["A contest", one("#contest")],
  o: ["Open whoever is acting", one(".combatant .pip.up, .combatant:not(.group)[aria-current] .summary")],
  m: ["Go to the map", one(".map-surface")],
  d: ["The dice roller", one("#open-roller")],
  u: ["Undo", one("#undo")],
  U: ["Redo", one("#redo")],
  "/": ["Look up a rule", one("#search input")],
};

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function showList() {
  const rows = [["1 to 9", "Pick that target"], ...Object.entries(KEYS).map(([key, [what]]) => [key === "U" ? "Shift + u" : key, what]), ["?", "This list"]];
  const table = element("table", ...rows.map(([key, what]) => element("tr", element("th", element("kbd", key)), element("td", what))));
  const box = Object.assign(element("input"), { type: "checkbox", checked: !localStorage.getItem(OFF) });
  box.onchange = () => (box.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "off"));
  const template = document.createElement("template");
  template.content.append(
    Object.assign(element("h2", "Keyboard shortcuts"), { id: "dialog-title" }),
    Object.assign(table, { className: "keys" }),
    Object.assign(element("label", "Use these keys", box), { className: "field" }),
  );
  openDialog("dialog", template);
}

/** @param {string} key */
function control(key) {
  if (/^[1-9]$/.test(key)) return document.querySelectorAll(".targets > .option [name=target]")[Number(key) - 1];
  return Object.hasOwn(KEYS, key) ? KEYS[key][1]() : null;
}

addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).closest("textarea, select, input:not([type=radio], [type=checkbox]), [contenteditable]");
  const held = event.ctrlKey || event.metaKey || event.altKey;
  // On many keyboards a bracket is typed with AltGr, which some systems report as Ctrl and Alt.
  const modified = held && !event.getModifierState("AltGraph");
  if (!isGm || typing || modified || event.repeat || event.defaultPrevented) return;
  if (document.querySelector("dialog[open]") || localStorage.getItem(OFF)) return;
  if (event.key === "?") return showList();
  if (!/^[1-9]$/.test(event.key) && !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  // It waits for the page, so that a quick "2 n" attacks the second target and not the first.
  inTurn(() => {
    const found = /** @type {HTMLElement} */ (control(event.key));
    if (found?.matches("#search input, .map-surface")) found.focus();
    else found?.click();
  });
});

addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("#show-shortcuts") && showList());
