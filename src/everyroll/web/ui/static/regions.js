// Redraws the page from the server, keeping the focus and the scroll.

import { UNREACHABLE } from "./away.js";
import { morph } from "./morph.js";
import { refuse, speak } from "./overlays.js";

let latest = 0;
let picked = null;
let drawn = null;
let drawnAddress = location.href;
let pending = 0;
const waiting = [];

// The server would not draw the page that was asked for, and has said why.
class Refused extends Error {}

export function isWorking() {
  return pending > 0;
}

export async function working(task) {
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  try {
    return await task();
  } catch (error) {
    refuse(error instanceof Refused ? error.message : error instanceof TypeError ? UNREACHABLE : "Something went wrong. Reload the page.");
  } finally {
    pending -= 1;
    while (!pending && waiting.length) waiting.shift()();
    if (!pending) document.body.removeAttribute("aria-busy");
  }
}

// Runs a task once all that was begun before it is done.
export function inTurn(task) {
  if (pending) waiting.push(task);
  else task();
}

// The query of what has been picked since the last command, which a redraw must not lose.
export function pick(query) {
  picked = query;
  return query;
}

// A number box lets 1e3 and 2.0 through, and the server takes digits alone.
export function queryOf(form) {
  const numbers = [...form.elements].filter((field) => field.type === "number" && field.value);
  for (const field of numbers) if (!/^-?\d+$/.test(field.value)) field.value = field.valueAsNumber;
  return `?${new URLSearchParams(new FormData(form))}`;
}

// Whether the page shows what has been picked. Until it does, its buttons are for earlier picks.
export function isDrawn() {
  return picked === null || picked === drawn;
}

export async function redraw(query = picked ?? location.search) {
  const mine = ++latest;
  const response = await fetch(location.pathname + query);
  const html = await response.text();
  if (mine !== latest) return;
  if (response.status === 404) {
    // The character on show is gone.
    history.replaceState(null, "", location.pathname.replace(/\/[^/]*$/, ""));
    return redraw("");
  }
  if (response.status === 429 || response.status >= 500) throw new TypeError("The table is busy.");
  const page = new DOMParser().parseFromString(html, "text/html");
  if (response.status === 422) {
    // The page goes back to the last picks that it could be drawn with.
    const fault = new Refused(page.getElementById("refusal").textContent);
    if (query === (drawn ?? new URL(drawnAddress).search)) return location.reload();
    history.replaceState(null, "", drawnAddress);
    picked &&= drawn;
    if (picked !== null || !document.getElementById("question")) await redraw();
    throw fault;
  }
  if (!response.ok) return location.reload();
  if (response.redirected) history.replaceState(null, "", response.url);
  show(page, query);
}

export function hasPicks() {
  return Boolean(picked ?? location.search);
}

export function show(page, query = "") {
  latest += 1;
  [drawn, drawnAddress] = [query, location.href];
  const focused = document.activeElement;
  const startsFight = page.querySelector("[data-pushed]") && !document.querySelector("[data-pushed]");
  for (const region of document.querySelectorAll("[data-region]")) {
    const wanted = page.getElementById(region.id);
    if (wanted) morph(region, wanted);
  }
  document.title = page.title;
  document.getElementById("bar").dataset.version = page.getElementById("bar").dataset.version;
  if (startsFight) scrollTo({ top: 0 });
  dispatchEvent(new Event("redrawn"));
  if (focused !== document.activeElement && focused !== document.body && !document.querySelector("dialog[open]")) {
    const next = document.getElementById(focused.id) ?? document.getElementById("next");
    (next ?? document.getElementById("main")).focus({ preventScroll: true });
  }
}

export function showActing() {
  const strip = document.querySelector("[data-scrolls]");
  const acting = strip?.querySelector("[aria-current]");
  if (!acting) return;
  strip.scrollTo({
    left: acting.offsetLeft - (strip.clientWidth - acting.clientWidth) / 2,
    top: acting.offsetTop - (strip.clientHeight - acting.clientHeight) / 2,
  });
}

export function announce(scrolling = true) {
  showActing();
  const stage = document.querySelector(".stage");
  const above = innerWidth < 760 && document.querySelector(".fight:not(.calm) > .map[data-ready]");
  if (scrolling && (above || stage)?.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  if (scrolling) stage?.querySelector(".choice")?.scrollIntoView({ block: "nearest" });
  const parts = document.querySelectorAll(document.querySelector("#roller[open]") ? "#last-roll" : "[data-spoken]");
  speak([...parts].map((part) => part.innerText).join(". "));
}
