// The map on the screen. It draws what it is given, and knows no rule.

import { Camera } from "./camera.js";
import { drawGround } from "./ground.js";
import { drawMarks } from "./marks.js";
import { IS_GM, ROLE } from "./server.js";
import { boxOf, clamp } from "./squares.js";
import { Tiles } from "./tiles.js";
import { setText, Tokens } from "./tokens.js";

/** @import { BattleMap, Box, Marks, Point, Token } from "./types.js" */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => unknown} does
 * @property {boolean} [main]
 * @property {boolean} [pressed]
 * @property {boolean} [cancels]
 * @property {boolean} [extra] It goes in a row of its own.
 */

const COLOURS = "floor stone grid rough rubble rock hatch wall wood fog veil gold near far risk zone dark light ink soft serif";
// The pixels a square at which tokens can be read: in the hand or on a desk, and across a room.
const LEGIBLE = ROLE === "screen" ? 52 : innerWidth < 760 ? 34 : 42;
const LARGEST_FIT = ROLE === "screen" ? 120 : 56;

export class View {
  /** @type {Marks[]} It lies under the walls and the fog, and seldom changes. */
  shading = [];
  /** @type {Record<string, Marks[]>} By whoever laid them. */
  #marks = {};
  /** @type {Record<string, string>} */
  colours = {};
  showsWalls = false;
  /** @type {Set<string>} Whose tokens this seat may move. */
  own = new Set();
  #stale = { ground: false, marks: false };
  #frame = 0;
  #sheet = new OffscreenCanvas(1, 1);
  /** @type {Record<string, HTMLElement>} */
  #parts = {};
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {HTMLElement} root
   * @param {BattleMap} map
   */
  constructor(root, map) {
    this.root = root;
    this.map = map;
    this.camera = new Camera(() => this.redraw());
    this.tiles = new Tiles(() => this.redraw());
    this.tokens = new Tokens(this.part("tokens"));
    this.surface = /** @type {HTMLCanvasElement} */ (this.part("surface"));
    this.readColours();
  }

  /** @type {(name: string) => HTMLElement} */
  part(name) {
    this.#parts[name] ??= /** @type {HTMLElement} */ (this.root.querySelector(`.map-${name}`));
    return this.#parts[name];
  }

  /** @type {(name: string | null | undefined) => Token | undefined} */
  token(name) {
    return this.map.tokens.find((token) => token.name === name);
  }

  /** Whoever this seat would act as, or else whose turn it is. */
  get protagonist() {
    const own = this.map.tokens.filter(({ name }) => !IS_GM && this.own.has(name));
    return own.find((token) => token.acting) ?? own[0] ?? this.map.tokens.find((token) => token.acting);
  }

  readColours() {
    const style = getComputedStyle(this.root);
    for (const name of COLOURS.split(" ")) this.colours[name] = style.getPropertyValue(`--map-${name}`);
    this.redraw();
  }

  /** @type {(layer?: "ground" | "marks") => void} */
  redraw(layer) {
    for (const each of layer ? [layer] : /** @type {const} */ (["ground", "marks"])) this.#stale[each] = true;
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [{ ground, marks }, { camera }] = [this.#stale, this];
    [this.#frame, this.#stale] = [0, { ground: false, marks: false }];
    if (!camera.width || !camera.height) return;
    if (ground) {
      // Handed over as a finished picture, since a canvas that is drawn on is copied for every frame.
      drawGround(camera.onto(this.#sheet), this);
      const canvas = /** @type {HTMLCanvasElement} */ (this.part("ground"));
      canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(this.#sheet.transferToImageBitmap());
      const [{ left, top }, { list }] = [camera.box, this.tokens];
      list.style.setProperty("--square", `${camera.scale}px`);
      list.style.translate = `${-left * camera.scale}px ${-top * camera.scale}px`;
      list.classList.toggle("is-far", camera.scale < 26);
      this.root.toggleAttribute("data-drawn", !this.tiles.busy);
    }
    if (!marks) return;
    const pen = camera.onto(this.surface);
    const all = Object.values(this.#marks).flat();
    for (const each of all) drawMarks(pen, this, each);
    this.#showNotes(all.filter(({ text, line }) => text && line?.length));
  }

  /** The words at the end of a route or a ruler lie over the tokens. @param {Marks[]} marks */
  #showNotes(marks) {
    const [holder, { box, scale, width }] = [this.part("notes"), this.camera];
    while (holder.children.length > marks.length) holder.lastChild?.remove();
    for (const [place, { text = "", line = [], size = 1 }] of marks.entries()) {
      const note = /** @type {HTMLElement} */ (holder.children[place] ?? holder.appendChild(document.createElement("span")));
      const [x, y] = line[line.length - 1];
      const [down, clear] = [(y - box.top) * scale, (size * scale) / 2 + 16];
      setText(note, text);
      note.style.transform = `translate(${clamp((x - box.left) * scale, 30, width - 30)}px, ${down + (down > clear + 12 ? -clear : clear)}px)`;
    }
  }

  /** @type {(by: string, ...marks: Marks[]) => void} */
  mark(by, ...marks) {
    if (!marks.length && !this.#marks[by]?.length) return;
    this.#marks[by] = marks;
    this.redraw("marks");
  }

  /** @param {Marks[]} marks */
  shade(...marks) {
    if (!marks.length && !this.shading.length) return;
    this.shading = marks;
    this.redraw("ground");
  }

  /**
   * The line under the map, which says what is going on and offers what can be done about it.
   * @type {(text: string, ...choices: (Choice | false | null | undefined)[]) => void}
   */
  offer(text, ...offered) {
    const [choices, holder] = [/** @type {Choice[]} */ (offered.filter(Boolean)), this.part("choices")];
    const looks = (/** @type {Choice[]} */ all) => JSON.stringify(all);
    const changed = looks(choices) !== looks(this.#choices);
    this.#choices = choices;
    setText(this.part("says"), text);
    this.part("bar").classList.toggle("is-asking", choices.some((choice) => choice.main || choice.cancels));
    if (!changed) return;
    if (holder.contains(document.activeElement)) this.surface.focus({ preventScroll: true });
    const extras = Object.assign(document.createElement("div"), { className: "map-extras" });
    holder.replaceChildren(extras);
    for (const [place, { label, main, pressed, extra }] of choices.entries()) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
      button.className = main ? "primary" : "";
      if (pressed !== undefined) button.setAttribute("aria-pressed", String(pressed));
      button.addEventListener("click", () => this.#choices[place].does());
      (extra ? extras : holder).append(button);
    }
  }

  /** All that is revealed to this seat. @returns {Box} */
  get known() {
    const { width, height, floor, tokens } = this.map;
    const rows = IS_GM ? [] : floor.fog;
    const places = rows.flatMap((row, y) => (row.includes(".") ? [[row.indexOf("."), y], [row.lastIndexOf("."), y]] : []));
    if (rows.length) places.push(...tokens.map(({ x, y }) => [x, y]));
    if (!places.length) return { left: 0, top: 0, right: width, bottom: height };
    const [across, down] = [places.map(([x]) => x), places.map(([, y]) => y)];
    return boxOf([Math.min(...across), Math.min(...down)], [Math.max(...across), Math.max(...down)]);
  }

  /**
   * Shows all that is known. If it must be `legible` and cannot be, it shows the part where play is.
   * @type {(how?: { legible?: boolean, gliding?: boolean }) => void}
   */
  fit({ legible = false, gliding = false } = {}) {
    const [{ camera }, { left, top, right, bottom }] = [this, this.known];
    const whole = Math.min(camera.scaleFor({ left, top, right: right + 1.2, bottom: bottom + 1.2 }), LARGEST_FIT);
    const token = this.protagonist ?? this.map.tokens.find(({ side }) => side === "party");
    // A GM who has revealed nothing yet is choosing where play begins.
    const surveying = IS_GM && !token?.acting && this.map.floor.fog.length > 0 && !this.map.floor.fog.some((row) => row.includes("."));
    const scale = legible && !surveying && token && whole < LEGIBLE * (token.acting && ROLE !== "screen" ? 0.9 : 0.75) ? LEGIBLE : whole;
    const [x, y] = token ? this.#middleOfPlay(token, scale) : [0, 0];
    /** @type {(wanted: number, first: number, last: number, pixels: number) => number} */
    const within = (wanted, first, last, pixels) => {
      const half = pixels / scale / 2 - 0.6;
      return last - first <= 2 * half + 0.01 ? (first + last) / 2 : clamp(wanted, first + half, last - half);
    };
    camera.steered = !legible;
    camera[gliding ? "glide" : "look"](within(x, left, right, camera.width), within(y, top, bottom, camera.height), scale);
  }

  /**
   * The middle of this token, and of as many of the nearest others as fit in the window with it.
   * @type {(token: Token, scale: number) => Point}
   */
  #middleOfPlay(token, scale) {
    /** @type {(other: Token) => number} */
    const away = (other) => Math.hypot(other.x - token.x, other.y - token.y) + 1000 * Number(other.side === token.side);
    let box = boxOf([token.x, token.y], [token.x + token.size - 1, token.y + token.size - 1]);
    for (const { x, y, size } of this.map.tokens.filter(({ down }) => !down).sort((a, b) => away(a) - away(b))) {
      const wider = boxOf([Math.min(box.left, x), Math.min(box.top, y)], [Math.max(box.right, x + size) - 1, Math.max(box.bottom, y + size) - 1]);
      if (this.camera.scaleFor({ ...wider, right: wider.right + 2, bottom: wider.bottom + 2 }) >= scale) box = wider;
    }
    return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  }

  /** Moves only if the point is out of sight, or nearly. @param {Point} point */
  bringIntoSight([x, y]) {
    const { left, top, right, bottom } = this.camera.box;
    if (x < left + 1 || x > right - 1 || y < top + 1 || y > bottom - 1) this.camera.glide(x, y);
  }
}
