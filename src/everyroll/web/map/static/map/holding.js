// A token that has been picked up. The server says once where it can go, and with what odds.

import * as form from "./form.js";
import { ask, IS_GM, send } from "./server.js";
import { centre, FEET, feetBetween, nameOf, same, squareNamed } from "./squares.js";

/** @import { Badge } from "./tokens.js" */
/** @import { Point, Token } from "./types.js" */
/** @import { Choice, View } from "./view.js" */

/**
 * @typedef {{ at: string, x: number, y: number, feet: number, actions: number, route: string, provokes: string[], shots: number[] }} Reached
 * @typedef {object} Moves
 * @property {string[]} [gaits]
 * @property {boolean} [anywhere]
 * @property {string} [fault]
 * @property {string} [error]
 * @property {Reached[]} [squares]
 * @property {{ target: string, hit: number | null }[]} [shots]
 */

const LARGEST = 4;
const RISING = ["fly", "climb"];
const LIST = new Intl.ListFormat("en");
/** @type {(names: string[]) => string} */
const listed = (names) => LIST.format(names);

export class Holding {
  /** @type {Point | null} Where it would go. */
  to = null;
  dragging = false;
  /** @type {Point[]} */
  #via = [];
  /** @type {string | undefined} Until one is chosen, it walks, or flies if it is in the air. */
  #gait;
  #more = false;
  #sending = false;
  /** @type {Moves | null} */
  #moves = null;
  /** @type {Map<string, Reached>} */
  #reached = new Map();
  /** @type {Set<string>} Those who would get an opening on the way to some square. */
  #openings = new Set();
  #asking = Promise.resolve();
  /** @type {Token[]} */
  #moving;

  /**
   * @param {View} view
   * @param {Token} token
   * @param {() => void} changed
   * @param {() => void} done
   * @param {string} [gait]
   */
  constructor(view, token, changed, done, gait) {
    this.#gait = gait;
    this.view = view;
    this.token = token;
    this.map = view.map;
    this.changed = changed;
    this.done = done;
    this.height = token.height;
    this.question = form.asks().find(({ name }) => name === token.name);
    // Outside its turn, the GM puts a token anywhere at no cost.
    this.free = IS_GM && !token.acting && !this.question;
    // Those who stand on one square are a mount and its riders. A rider who is put somewhere gets off.
    const aboard = view.map.tokens.filter((each) => each.enforced && !each.down && each.at === token.at && each.height === token.height);
    const together = !token.down && !this.free && !this.question;
    this.#moving = [token, ...aboard.filter((each) => each !== token && (together || each.size < token.size))];
    this.size = Math.max(...this.#moving.map(({ size }) => size));
    this.ask();
  }

  /** @returns {Promise<void>} */
  ask() {
    const { name, using = "", bane = "" } = form.aim()?.asked ?? {};
    const query = { name: this.token.name, gait: this.#gait ?? "walk", height: String(this.height), ...(name === this.token.name && { using, bane }) };
    const mine = (this.free ? Promise.resolve({ anywhere: true }) : ask("/moves", query)).then((/** @type {Moves} */ moves) => {
      if (mine !== this.#asking) return;
      const flies = !this.#gait && this.token.height > 0 && moves.gaits?.includes("fly");
      this.#gait ??= flies ? "fly" : "walk";
      if (flies) return this.ask();
      const squares = moves.squares ?? [];
      this.#moves = moves;
      this.#reached = new Map(squares.map((square) => [square.at, square]));
      this.#openings = new Set(squares.flatMap((square) => square.provokes));
      /** @type {(wanted: (square: Reached) => boolean) => Point[]} */
      const those = (wanted) => squares.filter((square) => !moves.anywhere && wanted(square)).map(({ x, y }) => [x, y]);
      // The first action's squares are bright, and those that would take the attack's too are faint.
      const first = Math.max(Math.min(...squares.filter(({ feet }) => feet).map(({ actions }) => actions)), 0);
      this.view.shade(
        { squares: those(({ actions, provokes }) => actions > first && !provokes.length), tint: "far" },
        { squares: those(({ actions, provokes }) => actions > first && provokes.length > 0), tint: "far-risk" },
        { squares: those(({ actions, provokes }) => actions <= first && provokes.length > 0), tint: "risk" },
        { squares: those(({ actions, provokes }) => actions <= first && !provokes.length), tint: "near" },
      );
      this.changed();
    });
    this.#asking = mine;
    return mine;
  }

  release() {
    this.#asking = Promise.resolve();
    for (const token of this.view.map.tokens) {
      if (this.#moving.some(({ name }) => name === token.name)) this.view.tokens.put(token, [token.x, token.y]);
    }
    this.view.shade();
  }

  /** Draws it there, with whoever rides along. @param {Point} corner */
  put(corner) {
    for (const token of this.#moving) this.view.tokens.put(token, corner);
  }

  get #there() {
    return this.#reached.get(this.to ? nameOf(this.to) : this.token.at);
  }

  get #allowed() {
    return Boolean(this.#there || this.#moves?.anywhere || this.#via.length);
  }

  /** A drop is enough, unless the move would cost more than it seems to. */
  async drop() {
    this.dragging = false;
    await this.#asking;
    if (same(this.to, [this.token.x, this.token.y])) this.to = null;
    if (this.to && this.#allowed && !this.#there?.provokes.length) await this.confirm();
    else this.changed();
  }

  async confirm(free = this.free) {
    const { name, at } = this.token;
    const [to, height] = [this.to ? nameOf(this.to) : at, this.height];
    const move = { type: "move-token", name, to, height, gait: this.#gait, via: this.#via.map(nameOf) };
    const command = this.question ? { ...this.question.command, to } : move;
    await this.#send(free ? { type: "place-token", name, at: to, height } : command);
  }

  /** @param {Record<string, unknown>} command */
  async #send(command) {
    if (this.#sending) return;
    this.#sending = true;
    await send(command);
    this.done();
  }

  /** @type {(square: Point) => string} */
  describe(square) {
    const there = this.#reached.get(nameOf(square));
    if (!there) return this.#moves?.anywhere ? "" : "too far, or no way there";
    const shots = there.shots.map((n) => this.#moves?.shots?.[n]).filter((shot) => typeof shot?.hit === "number");
    const odds = shots.map((shot) => `${form.percent(shot?.hit)} to hit ${shot?.target}`);
    return [`a move of ${there.feet} ft`, there.provokes.length && `provokes ${listed(there.provokes)}`, ...odds].filter(Boolean).join(", ");
  }

  /** @type {() => Map<string, Badge>} */
  show() {
    const [{ view, token, to }, there] = [this, this.#there];
    const byWaypoints = this.#via.length > 0;
    const route = there?.route && !byWaypoints ? there.route.split(" ").map(squareNamed) : [...this.#via, ...(to ? [to] : [])];
    const thing = this.question?.thing && this.#moves?.squares?.find((square) => !square.feet);
    const [from, size] = [thing || token, thing ? 1 : this.size];
    const line = [/** @type {Point} */ ([from.x, from.y]), ...route].map((square) => centre(square, size));
    const feet = to && !byWaypoints ? `${there?.feet ?? feetBetween(view.map, { x: token.x, y: token.y }, { x: to[0], y: to[1] })} ft` : "";
    const provokes = byWaypoints ? [] : (there?.provokes ?? []);
    const tint = !this.#allowed ? "soft" : provokes.length ? "risk" : "gold";
    view.mark("tool", ...(to ? [{ line, dots: line.slice(0, 1), text: feet, size, squares: thing ? [to] : [], tint }] : []));
    if (!this.dragging && !thing) this.put(to ?? [token.x, token.y]);
    view.offer(this.#words(feet, provokes), ...(this.dragging ? [] : this.#choices()));

    /** @type {Map<string, Badge>} */
    const badges = new Map([...this.#openings].map((name) => [name, { states: [provokes.includes(name) ? "threat" : "", "opening"] }]));
    for (const shot of there?.shots.map((n) => this.#moves?.shots?.[n]) ?? []) {
      if (shot) badges.set(shot.target, { ...badges.get(shot.target), chance: form.percent(shot.hit) || "in range" });
    }
    for (const { name } of this.#moving) badges.set(name, { states: ["held"] });
    return badges;
  }

  /** @type {(feet: string, provokes: string[]) => string} */
  #words(feet, provokes) {
    const [{ token, to, height }, fault] = [this, this.#moves?.error || this.#moves?.fault];
    const up = height === token.height ? "" : `, ${height} ft up`;
    if (fault) return fault;
    const gait = this.#gait && this.#gait !== "walk" ? ` (${this.#gait})` : "";
    const risk = provokes.length ? ` It provokes ${listed(provokes)}.` : "";
    const costless = this.free && token.enforced && this.view.map.tokens.some(({ acting }) => acting) ? " Out of turn, it costs nothing." : "";
    if (!to) return this.question?.question ?? `${token.name}${gait}${up}: tap a square, or drag.${risk}${costless}`;
    if (!this.#allowed) return this.#moves ? `${token.name} cannot get to ${nameOf(to)}.` : "";
    const how = this.#via.length ? `by way of ${listed(this.#via.map(nameOf))}` : feet;
    const actions = this.question ? 0 : (this.#there?.actions ?? 0);
    const costs = actions > 1 && this.#gait !== "charge" ? ` It takes ${actions} actions.` : "";
    return `To ${nameOf(to)}, ${how}${gait}${up}.${costs}${risk}${costless}`;
  }

  /** @returns {(Choice | false | null)[]} */
  #choices() {
    const { token, to, free } = this;
    /** @type {(label: string, change: () => unknown, pressed?: boolean) => Choice} */
    const option = (label, change, pressed) => ({
      label,
      pressed,
      does: () => {
        change();
        this.changed();
      },
    });
    const gaits = (this.#moves?.gaits ?? []).map((gait) => {
      const change = () => {
        this.#gait = gait;
        if (!RISING.includes(gait)) this.height = token.height;
        this.ask();
      };
      return option(gait[0].toUpperCase() + gait.slice(1), change, gait === this.#gait);
    });
    const rises = free || !token.enforced || RISING.includes(this.#gait ?? "");
    /** @type {(label: string, feet: number) => Choice} */
    const rise = (label, feet) =>
      option(label, () => {
        this.height = Math.max(this.height + feet, 0);
        this.ask();
      });
    /** @type {(label: string, size: number) => Choice | false} */
    const resize = (label, size) =>
      IS_GM && !token.enforced && size > 0 && size <= LARGEST && { label, does: () => this.#send({ type: "place-token", name: token.name, at: token.at, size }) };
    const more = [
      ...(gaits.length > 1 ? gaits : []),
      rises && rise("Higher", FEET),
      rises && rise("Lower", -FEET),
      free && token.side !== "party" && { label: token.hidden ? "Show to players" : "Hide", does: () => this.#send({ type: "hide", name: token.name, hidden: !token.hidden }) },
      resize("Larger", token.size + 1),
      resize("Smaller", token.size - 1),
      !free && token.enforced && to && option("Waypoint", () => same(this.#via.at(-1) ?? null, to) || this.#via.push(to)),
      free && token.side !== "party" && !this.view.map.tokens.some((each) => each.acting) && { label: "Take off", does: () => this.#send({ type: "place-token", name: token.name, at: "" }) },
    ];
    const goes = (to && this.#allowed) || (!to && this.height !== token.height);
    const toggle = () => {
      this.#more = !this.#more;
    };
    return [
      ...(this.#more ? more.map((each) => each && { ...each, extra: true }) : []),
      !this.question && option("More", toggle, this.#more),
      { label: "Cancel", cancels: true, does: this.done },
      this.question && !to && { label: "Stay", does: () => this.#send(this.question.command) },
      goes && { label: "Move", main: true, does: () => this.confirm() },
      IS_GM && to && !goes && { label: "Put them there", main: true, does: () => this.confirm(true) },
    ];
  }

  /** A second tap on the same square confirms it. @param {Point} square */
  tap(square) {
    if (same(square, this.to)) return this.#allowed && this.confirm();
    if (same(square, [this.token.x, this.token.y]) && !this.to) return this.done();
    this.to = same(square, [this.token.x, this.token.y]) ? null : square;
    this.changed();
  }
}
