// An area being put in place. The server lists every placement once, and this picks among them.

import * as form from "./form.js";
import { ask } from "./server.js";
import { boxOf, centre, nameOf, same, squareAt, squareNamed } from "./squares.js";

/** @import { Badge } from "./tokens.js" */
/** @import { Point } from "./types.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Catch
 * @property {{ at: string, toward: string | null, flip: boolean, squares: string[] }} placement
 * @property {string[]} squares
 * @property {string[]} enemies
 * @property {string[]} allies
 * @property {number[]} shots
 * @typedef {Catch & { key: string, cells: Point[], middle: Point }} Option
 */

/** @type {(range: string) => Point[]} */
export function cellsOf(range) {
  const [one, other = one] = range.split(":").map(squareNamed);
  const { left, top, right, bottom } = boxOf(one, other);
  const width = right - left;
  return Array.from({ length: width * (bottom - top) }, (_, n) => [left + (n % width), top + Math.floor(n / width)]);
}

/** @type {(each: Catch) => Option} */
function optionOf(each) {
  const { at, toward, flip, squares } = each.placement;
  const cells = each.squares.flatMap(cellsOf);
  const [x, y] = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
  return { ...each, key: squares.join("+") || [at, toward, flip && "flip"].filter(Boolean).join(" "), cells, middle: centre([x, y]) };
}

export class Aiming {
  /** @type {Option[]} */
  #options = [];
  /** @type {{ area?: string, error?: string, fault?: string, best?: number | null, shots?: { target: string, hit: number | null }[] }} */
  #answer = {};
  /** @type {[string, unknown]} What was asked, and of which map. */
  #asked = ["", null];
  /** @type {Option | undefined} */
  #shown;
  /** @type {Point | null} */
  #from = null;
  /** @type {Point[] | null} A line's squares, while they are tapped one by one. */
  #chain = null;
  /** What was asked when the best placement was taken unbidden, and that placement. */
  #unbidden = { query: "", key: "" };

  /**
   * @param {View} view
   * @param {() => void} changed
   */
  constructor(view, changed) {
    this.view = view;
    this.changed = changed;
  }

  get #shape() {
    return this.#answer.area?.split(":")[0];
  }

  /** @param {form.Aim} aim */
  async refresh({ asked }) {
    const query = JSON.stringify(asked);
    if (query !== this.#asked[0] || this.view.map !== this.#asked[1]) {
      const mine = /** @type {[string, unknown]} */ ([query, this.view.map]);
      [this.#asked, this.#options, this.#answer, this.#shown, this.#chain] = [mine, [], {}, undefined, null];
      const answer = await ask("/areas", asked);
      if (this.#asked !== mine) return;
      [this.#answer, this.#options] = [answer, (answer.placements ?? []).map(optionOf)];
    }
    // The best for one size may be put in the form just after another size has been picked.
    const placed = this.#unbidden.key === form.placed() && this.#unbidden.query !== query ? "" : form.placed();
    if (this.#from || this.#chain || !this.#options.length || placed.includes("+")) return this.changed();
    this.#shown = this.#options.find(({ key }) => key === placed);
    if (this.#shown) return this.changed();
    const option = form.lately.ticked ? this.#roundTheTicked() : this.#options[this.#answer.best ?? -1];
    this.#unbidden = { query, key: option?.key ?? "" };
    this.#choose(option);
  }

  forget() {
    [this.#asked, this.#options, this.#shown, this.#from, this.#chain] = [["", null], [], undefined, null, null];
  }

  #roundTheTicked() {
    const ticked = form.targets().filter((input) => input.checked);
    /** @type {(option: Option) => string[]} */
    const caught = ({ enemies, allies }) => [...enemies, ...allies];
    const fits = this.#options.filter((option) => ticked.every(({ value }) => caught(option).includes(value)));
    return ticked.length ? fits.sort((one, other) => caught(one).length - caught(other).length)[0] : undefined;
  }

  /** @param {Option | undefined} option */
  #choose(option) {
    [this.#shown, this.#chain] = [option, null];
    if (option && option.key !== form.placed()) form.place(option.key);
    this.changed();
  }

  /**
   * A cone points toward the finger, a line runs from where the drag began, and a cube lies under it.
   * @param {Point} point
   */
  #nearest(point) {
    const maker = this.view.token(JSON.parse(this.#asked[0] || "{}").name);
    const origin = this.#shape === "cone" && maker ? centre([maker.x, maker.y], maker.size) : this.#from;
    const turning = origin && this.#shape !== "cube";
    /** @type {(to: Point) => number} */
    const angle = (to) => (origin ? Math.atan2(to[1] - origin[1], to[0] - origin[0]) : 0);
    /** @type {(one: Point, other: Point) => number} */
    const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
    const square = squareAt(this.view.map, point);
    /** @type {(option: Option) => number} */
    const miss = ({ middle, placement, cells }) => {
      if (!turning) return apart(middle, point);
      const start = this.#shape === "line" ? 9 * apart(centre(squareNamed(placement.at)), origin) : 0;
      const touches = this.#shape === "cone" && cells.some((cell) => same(cell, square));
      return start - Math.cos(angle(middle) - angle(point)) - Number(touches);
    };
    let [best, least] = [this.#shown, Number.POSITIVE_INFINITY];
    for (const option of this.#options.filter(({ placement }) => placement.at)) {
      const by = miss(option);
      if (by < least) [best, least] = [option, by];
    }
    return best;
  }

  /** @param {Point} point */
  tap(point) {
    if (!this.#chain) return this.#choose(this.#nearest(point));
    this.#chain.push(squareAt(this.view.map, point));
    if (this.#chain.length % 2 === 0) form.place(this.#chain.map(nameOf).join("+"));
    if (this.#chain.length >= 2 * Number(this.#answer.area?.split(":")[1])) this.#chain = null;
    this.changed();
  }

  /** A drag from elsewhere pans, except that a line may be drawn from anywhere. @param {Point} point */
  grab(point) {
    const square = squareAt(this.view.map, point);
    const holds = this.#shape === "line" || this.#shown?.cells.some((cell) => same(cell, square));
    this.#from = holds && !this.#chain ? centre(square) : null;
    return Boolean(this.#from);
  }

  /** @param {Point} point */
  drag(point) {
    const option = this.#nearest(point);
    if (option === this.#shown) return;
    this.#shown = option;
    this.changed();
  }

  drop() {
    this.#from = null;
    this.#choose(this.#shown);
  }

  /** @type {(aim: form.Aim) => Map<string, Badge>} */
  show({ chances }) {
    const [{ view }, { error, fault, best, shots = [] }] = [this, this.#answer];
    const bent = this.#chain ?? (form.placed().includes("+") && !this.#from ? form.placed().split("+").map(squareNamed) : null);
    const option = bent ? undefined : this.#shown;
    const side = view.token(JSON.parse(this.#asked[0] || "{}").name)?.side;
    const ticked = form.targets().filter((input) => input.checked && bent?.length);
    const caught = option ? [...option.enemies, ...option.allies] : ticked.map(({ value }) => value);
    const settled = bent || option?.key === form.placed();
    const hits = new Map(option?.shots.map((n) => [shots[n].target, shots[n].hit]));
    /** @type {(name: string) => string} */
    const chance = (name) => form.percent((settled ? chances[name] : null) ?? hits.get(name));
    /** @type {(name: string) => boolean} */
    const isAlly = (name) => view.token(name)?.side === side;
    const allies = caught.filter(isAlly);
    const catches = `The ${this.#shape} catches ${caught.length || "no one"}`;
    const words = allies.length ? `${catches}, with ${allies.join(", ")} on your side.` : `${catches}. Drag it, or tap where it goes.`;
    view.mark("tool", { squares: bent ?? option?.cells ?? [], tint: "risk" });
    view.offer(
      error || fault || (this.#chain ? "Tap the line’s squares in order, two to a piece." : this.#shape ? words : ""),
      typeof best === "number" && { label: "Best placement", does: () => this.#choose(this.#options[best]) },
      this.#shape === "line" && {
        label: "Bend it",
        pressed: Boolean(this.#chain),
        does: () => {
          this.#chain = this.#chain ? null : [];
          this.changed();
        },
      },
    );
    return new Map(
      caught.map((name) => [name, { chance: chance(name), states: [isAlly(name) ? "ally" : "target"], note: `, caught ${chance(name)}` }]),
    );
  }
}
