// The usual tool: it picks up tokens, targets them, places areas and opens doors.

import { inTurn } from "../regions.js";
import { Aiming, cellsOf } from "./aiming.js";
import * as form from "./form.js";
import { Holding } from "./holding.js";
import { IS_GM, ROLE, send } from "./server.js";
import { centre, middle, nameOf, offSegment, same, squareAt, squareNamed, tokenAt } from "./squares.js";
import { inWords } from "./tokens.js";

/** @import { Badge } from "./tokens.js" */
/** @import { Door, Point, Token, Tool } from "./types.js" */
/** @import { Choice, View } from "./view.js" */

/** @typedef {{ name: string, command: (square: string) => Record<string, unknown> }} Placing */

// How near a door's knob a tap must be, in squares.
const KNOB = 0.36;
// In squares. A foe may open one from the far side, and shoot through it.
const NEAR_A_DOOR = 6;

/** @implements {Tool} */
export class Playing {
  /** @type {Holding | null} */
  #held = null;
  /** @type {{ name?: string, doors?: Door[], placing?: Placing }} What was tapped, and is being asked about. */
  #about = {};
  #asked = "";
  /** @type {string | undefined} */
  #turn;
  #active = true;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.aiming = new Aiming(view, () => this.#show());
  }

  /** @param {boolean} active */
  setActive(active) {
    this.#active = active;
    if (active) return;
    this.view.mark("tool");
    this.view.tokens.badge(new Map());
  }

  refresh() {
    const [{ view }, held, aim, asks] = [this, this.#held, form.aim(), form.asks()];
    const token = view.token(held?.token.name);
    const question = asks.find(({ name }) => name === token?.name)?.question;
    const newTurn = held?.map.tokens.find(({ acting }) => acting)?.name !== view.map.tokens.find(({ acting }) => acting)?.name;
    if (held && (token?.at !== held.token.at || token.acting !== held.token.acting || (newTurn && !held.dragging && !question) || question !== held.question?.question)) {
      this.#putDown();
    } else if (held && held.map !== view.map) {
      held.map = view.map;
      held.ask();
    }
    this.#forgetWhatIsStale();
    // A new question picks up its token.
    const fresh = asks.find((each) => !this.#asked.includes(JSON.stringify(each)));
    this.#asked = JSON.stringify(asks);
    const asked = view.token(fresh?.name);
    if (asked && !this.#held) this.move(asked.name);
    if (aim?.lies === "area") this.aiming.refresh(aim);
    else this.aiming.forget();
    this.#show();
  }

  #forgetWhatIsStale() {
    const [{ tokens, doors }, { placing, doors: tapped }] = [this.view.map, this.#about];
    const turn = tokens.find(({ acting }) => acting)?.name;
    const changed = tapped && !doors.some((door) => JSON.stringify(door) === JSON.stringify(tapped[0]));
    if (turn !== this.#turn || changed) this.#about = { placing };
    this.#turn = turn;
  }

  cancel() {
    this.#putDown();
    this.#about = {};
    if (form.aim()?.lies === "area") this.aiming.drop();
    this.#show();
  }

  /** The next tap gives it its square. @param {Placing} placing */
  place(placing) {
    this.#about = { placing };
    this.#show();
  }

  /**
   * Picks them up for someone who may not be looking at the map.
   * @type {(name: string, gait?: string) => void}
   */
  move(name, gait) {
    const token = this.view.token(name);
    if (!token) return;
    this.#pickUp(token, gait);
    this.view.bringIntoSight(centre([token.x, token.y], token.size));
    // After the page has been redrawn, and has scrolled for reasons of its own.
    setTimeout(() => inTurn(() => document.querySelector(".stage .choice") || this.view.root.scrollIntoView({ block: "nearest" })));
  }

  #putDown() {
    this.#held?.release();
    this.#held = null;
  }

  /**
   * @param {Token} token
   * @param {string} [gait]
   */
  #pickUp(token, gait) {
    this.#putDown();
    this.#about = {};
    const done = () => this.#held === held && this.cancel();
    const held = new Holding(this.view, token, () => this.#show(), done, gait);
    this.#held = held;
    this.#show();
    return held;
  }

  /** @type {(token: Token) => boolean} */
  #mayMove({ name }) {
    return IS_GM || this.view.own.has(name) || form.asks().some((each) => each.name === name);
  }

  /** Whoever the form acts as, or else whose turn it is. */
  get #actor() {
    return this.view.token(form.aim()?.asked.name) ?? this.view.protagonist;
  }

  /** @type {(point: Point, byKey: boolean) => void} */
  tap(point, byKey) {
    const [{ view }, aim, { placing }] = [this, form.aim(), this.#about];
    const [token, square] = [tokenAt(view.map, point), squareAt(view.map, point)];
    /** @type {(door: Door) => boolean} */
    const isNear = ({ ends }) =>
      byKey ? offSegment(point, ends) <= 0.6 : Math.hypot(middle(ends)[0] - point[0], middle(ends)[1] - point[1]) <= KNOB;
    const doors = view.map.doors.filter(isNear);
    this.#about = {};
    if (placing) send(placing.command(nameOf(square)));
    else if (this.#held && (!token || token.down || token.name === this.#held.token.name)) {
      const own = token?.name === this.#held.token.name && this.#held.size > 1 && !byKey;
      return void this.#held.tap(own ? [token.x, token.y] : byKey ? square : squareAt(view.map, point, this.#held.size));
    } else if (doors.length && !(byKey && (token || aim?.lies))) {
      this.#putDown();
      this.#about = { doors };
    } else if (token && token.name === this.#actor?.name && this.#mayMove(token)) this.#pickUp(token);
    else if (aim?.lies === "area") {
      this.#putDown();
      this.aiming.tap(point);
    } else if (token) this.#tapToken(token);
    else if (aim?.lies === "spot") form.place(nameOf(square));
    this.#show();
  }

  /** @type {(token: Token) => void} */
  #tapToken(token) {
    const input = form.targets().find(({ value }) => value === token.name);
    const fighting = this.view.map.tokens.some(({ acting }) => acting);
    const usual = input && fighting && !input.closest("details") && !form.asks().some(({ name }) => name === token.name);
    if (this.#mayMove(token) && !usual) return void this.#pickUp(token);
    this.#putDown();
    this.#about = { name: token.name };
    input?.click();
  }

  /** @param {Point} point */
  grab(point) {
    const [held, token] = [this.#held, tokenAt(this.view.map, point)];
    const atItsEnd = held && same(held.to, squareAt(this.view.map, point, held.size));
    const isActor = token && token.name === this.#actor?.name;
    if (!held && !isActor && form.aim()?.lies === "area" && this.aiming.grab(point)) return true;
    if (!atItsEnd && !(token && this.#mayMove(token))) return false;
    const taken = held && (atItsEnd || held.token.name === token?.name) ? held : token && this.#pickUp(token);
    if (taken) taken.dragging = true;
    return true;
  }

  /** @param {Point} point */
  drag(point) {
    const held = this.#held;
    if (!held) return this.aiming.drag(point);
    const square = squareAt(this.view.map, point, held.size);
    if (!held.question?.thing) held.put([point[0] - held.size / 2, point[1] - held.size / 2]);
    if (same(square, held.to)) return;
    held.to = square;
    this.#show();
  }

  drop() {
    if (this.#held) this.#held.drop();
    else if (form.aim()?.lies === "area") this.aiming.drop();
  }

  /** @type {(square: Point) => string} */
  describe(square) {
    const chance = form.aim()?.chances[tokenAt(this.view.map, centre(square))?.name ?? ""];
    return chance === undefined || this.#held ? (this.#held?.describe(square) ?? "") : `${form.percent(chance)} to hit`;
  }

  #show() {
    if (!this.#active) return;
    if (this.#held) return this.view.tokens.badge(this.#held.show());
    const aim = form.aim();
    const area = aim?.lies === "area" && !this.#about.doors && !this.#about.placing;
    this.view.tokens.badge(area ? this.aiming.show(aim) : this.#atRest(aim));
  }

  /** @type {(aim: form.Aim | null) => Map<string, Badge>} */
  #atRest(aim) {
    const [{ view }, { name, doors, placing }] = [this, this.#about];
    const [token, spot] = [view.token(name), aim?.lies === "spot" && form.placed()];
    const cancel = { label: "Cancel", cancels: true, does: () => this.cancel() };
    const beyond = IS_GM && !aim?.lies && this.#beyondAnOpenDoor();
    const lines = doors?.map(({ ends }) => ({ line: /** @type {Point[]} */ ([ends.slice(0, 2), ends.slice(2)]) }));
    view.mark("tool", ...(lines ?? [{ squares: aim?.spread.flatMap(cellsOf) ?? [], tint: "zone" }, { squares: spot ? [squareNamed(spot)] : [] }].filter(({ squares }) => squares.length)));
    if (placing) view.offer(`Tap a square for ${placing.name}.`, cancel);
    else if (doors) view.offer(`The door is ${doors[0].open ? "open" : "closed"}.`, cancel, ...this.#doorChoices(doors[0]));
    else if (token) {
      const pickUp = this.#mayMove(token) && { label: "Pick up", does: () => this.#pickUp(token) };
      view.offer(`${inWords(view.map, token, this.#actor)}.`, pickUp);
    } else if (beyond) {
      view.offer("An open door leads into the fog.", { label: "Reveal the room", does: () => send({ type: "set-fog", covered: false, room: nameOf(beyond) }) });
    } else if (IS_GM && this.#allUnderFog && view.map.tokens.some(({ side }) => side === "party")) {
      const placing = { name: "the party", command: (/** @type {string} */ to) => ({ type: "move-party", to, reveal: true }) };
      view.offer("It is all under fog.", { label: "Choose where the party starts", does: () => this.place(placing) });
    } else view.offer(this.#hint(aim));

    /** @type {Map<string, Badge>} */
    const badges = new Map();
    for (const { value, checked } of spot ? [] : form.targets()) {
      const chance = form.percent(aim?.chances[value]);
      badges.set(value, { chance, states: checked ? ["target"] : [], note: `${chance && `, ${chance} to hit`}${checked ? ", targeted" : ""}` });
    }
    return badges;
  }

  /** The covered square behind an open door that one of the party is near. */
  #beyondAnOpenDoor() {
    const { map } = this.view;
    for (const { ends } of map.doors.filter(({ open }) => open)) {
      const [[x, y], along] = [middle(ends), Math.atan2(ends[3] - ends[1], ends[2] - ends[0])];
      const sides = [0.7, -0.7].map((far) => squareAt(map, [x - far * Math.sin(along), y + far * Math.cos(along)]));
      const covered = sides.filter(([column, row]) => map.floor.fog[row]?.[column] === "#");
      const near = map.tokens.some((each) => each.side === "party" && offSegment(centre([each.x, each.y], each.size), ends) <= NEAR_A_DOOR);
      if (covered.length === 1 && near) return covered[0];
    }
    return null;
  }

  get #allUnderFog() {
    const { fog } = this.view.map.floor;
    return fog.length > 0 && !fog.some((row) => row.includes("."));
  }

  /** @param {form.Aim | null} aim */
  #hint(aim) {
    if (ROLE === "screen") return "";
    if (aim?.lies === "spot") return "Tap a square to put it on, or a token.";
    if (form.playWaits()) return "Play waits for a choice.";
    if (this.#allUnderFog) return IS_GM ? "It is all under fog. Choose Fog, and tap a room." : "The GM has revealed nothing yet.";
    const [actor, aims] = [this.#actor, form.targets().length > 0];
    if (actor && this.#mayMove(actor) && actor.acting) return `Tap ${actor.name} to move${aims ? ", or a target to aim" : ""}.`;
    return IS_GM ? "Drag a token to put it anywhere. Tap a door to open it." : "Tap a token or a door. Drag to look around.";
  }

  /** @type {(door: Door) => (Choice | false | undefined)[]} */
  #doorChoices({ ends: door, open }) {
    const [verb, [x, y]] = [open ? "Close" : "Open", middle(door)];
    const own = this.view.map.tokens.filter((token) => !IS_GM && this.view.own.has(token.name));
    own.sort((a, b) => Number(b.acting) - Number(a.acting) || Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    const opener = IS_GM ? this.view.protagonist : own[0];
    /** @type {(command: Record<string, string>) => () => void} */
    const does = (command) => () => {
      send({ ...command, door, open: !open });
      this.cancel();
    };
    const byThem = opener && does({ type: "use-door", name: opener.name });
    return [
      byThem && { label: IS_GM ? `${verb} as ${opener.name}` : `${verb} it`, main: !IS_GM, does: byThem },
      IS_GM && { label: `${verb} it`, main: true, does: does({ type: "set-door" }) },
    ];
  }
}
