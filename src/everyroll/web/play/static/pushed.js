// The table page as the stream has pushed it: this seat's own parts, and the regions that it shares.

import { hasPicks, show } from "./regions.js";

/** @typedef {Record<string, (string | number)[]>} Patches A number is the place of a piece that is held. */
/** @typedef {Record<string, string[]>} Parts */
/** @typedef {{ version: string, regions: Patches, own?: Patches }} Message */

/** @type {{ version: string, regions: Parts, own: Parts } | null} */
let held = null;

/**
 * @param {Patches} patches
 * @param {Parts} parts
 * @returns {Parts}
 */
function patched(patches, parts = {}) {
  const now = { ...parts };
  for (const [name, pieces] of Object.entries(patches)) {
    now[name] = pieces.map((piece) => (typeof piece === "number" ? parts[name][piece] : piece));
  }
  return now;
}

/** @param {Message} message It has only what has changed. */
export function hold({ version, regions, own }) {
  held = own ? { version, regions: patched(regions, held?.regions), own: patched(own, held?.own) } : null;
}

/** @returns {boolean} */
export function isPushed() {
  return Boolean(document.querySelector("[data-pushed]"));
}

/**
 * What is pushed has nothing picked, and leaves out the roller.
 * @returns {boolean}
 */
export function takesPushes() {
  return isPushed() && !hasPicks() && !document.querySelector("#roller[open]");
}

/** @returns {boolean} Whether the page could be drawn from what is held. */
export function showHeld() {
  if (!(held && takesPushes())) return false;
  const { version, regions, own } = held;
  const gapped = Object.values(own).flat().join("");
  const html = gapped.replace(/<!--region ([\w-]+)-->/g, (_, name) => regions[name].join(""));
  const page = new DOMParser().parseFromString(html, "text/html");
  page.getElementById("bar")?.setAttribute("data-version", version);
  show(page);
  return true;
}

/**
 * A version is the server's run, and two counts that only grow in it.
 * @param {string} version
 * @param {string} other
 * @returns {boolean}
 */
export function hasReached(version, other) {
  const [[run, ...counts], [otherRun, ...others]] = [version.split("."), other.split(".")];
  return run === otherRun && counts.every((count, place) => Number(count) >= Number(others[place]));
}
