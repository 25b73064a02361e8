// The map's tie to the action's form: what it aims, whom it has picked, and what it asks a square for.

/**
 * What the form says of its action.
 * @typedef {object} Aim
 * @property {Record<string, string>} asked Whose it is and what, as the map's API is asked about it.
 * @property {"" | "area" | "spot"} lies Whether it is placed on the map.
 * @property {Record<string, number>} chances By target.
 * @property {string[]} spread The squares and rectangles that it would fill round its spot.
 */

const field = () => /** @type {HTMLInputElement | null} */ (document.querySelector("[data-map-aim]"));

/** @returns {Aim | null} */
export const aim = () => JSON.parse(field()?.dataset.mapAim ?? "null");

/** @returns {HTMLInputElement[]} */
export const targets = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("main [name=target]"))];

/** The area's placement, in the form's own short way of writing it. */
export const placed = () => field()?.value ?? "";

/** @param {string} value */
export function place(value) {
  const input = field();
  if (!input) return;
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Opens the first kind of action, which is what usually follows a move. */
export const backToTheUsual = () => /** @type {HTMLElement | null} */ (document.querySelector("#doing [name=do]"))?.click();

/** Whether nothing can be done until someone has made a choice. */
export const playWaits = () => Boolean(document.querySelector("#map-seat[data-waits]"));

/** The choices that wait for a square, each with the command that answers it. */
export const asks = () =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-map-asks]"))].map(({ dataset }) => ({
    name: dataset.mapAsks ?? "",
    question: dataset.question ?? "",
    // What moves is something that they hold, and they stay.
    thing: "thing" in dataset,
    command: JSON.parse(dataset.command ?? "{}"),
  }));

/**
 * As the rest of the page writes a chance, which never rounds to a certainty.
 * @type {(chance: number | null | undefined) => string}
 */
export function percent(chance) {
  if (typeof chance !== "number") return "";
  const whole = Math.round(100 * chance);
  if (whole === 100 && chance < 1 - 1e-12) return ">99%";
  return whole === 0 && chance > 0 ? "<1%" : `${whole}%`;
}

// Whether targets were last ticked by name, so that an area should be fitted round them.
export const lately = { ticked: false };

addEventListener(
  "input",
  ({ target }) => {
    const input = field();
    if (!(input && target instanceof Element) || target === input) return;
    lately.ticked = target.matches("[name=target]");
    if (target.matches("[name=target], [name=spread], [name=size], [name=boon]")) input.value = "";
  },
  true,
);
