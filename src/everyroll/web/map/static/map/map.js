// Puts the map together: it reads what the page holds, and hands gestures and keys to the tool in use.

import { working } from "../regions.js";
import { takeGestures } from "./camera.js";
import { drawingTools } from "./drawing.js";
import * as form from "./form.js";
import { takeKeys } from "./keyboard.js";
import { pinging, ruler, showPing } from "./measuring.js";
import { peek } from "./peek.js";
import { Playing } from "./playing.js";
import { ask, IS_GM, ROLE } from "./server.js";
import { centre } from "./squares.js";
import { View } from "./view.js";

/** @import { BattleMap, Floor, Tool } from "./types.js" */

const RETRY_MS = 2000;

export class MapOnPage {
  /** @type {View | null} */
  #view = null;
  /** @type {Record<string, Tool>} */
  #tools = {};
  #tool = "move";
  /** @type {{ version: string, floor: Floor } | null} */
  #floor = null;
  #fetching = false;
  #text = "";
  #closing = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.blank = root.cloneNode(true);
  }

  close() {
    this.#closing.abort();
    this.root.replaceWith(this.blank);
  }

  /** The page has changed. @returns {Promise<void>} */
  async read() {
    peek();
    const text = document.getElementById("map-data")?.textContent ?? "null";
    if (this.#fetching || this.#closing.signal.aborted || text === "null") return;
    /** @type {BattleMap} */
    let map = text === this.#text && this.#view ? this.#view.map : JSON.parse(text);
    if (map.floor_version !== this.#floor?.version) {
      this.#fetching = true;
      const answer = await ask("");
      this.#fetching = false;
      if (answer.error) setTimeout(() => this.read(), RETRY_MS);
      if (!answer.map || this.#closing.signal.aborted) return;
      this.#floor = { version: answer.map.floor_version, floor: answer.map.floor };
      if (document.getElementById("map-data")?.textContent !== text) return this.read();
      map = answer.map;
    }
    this.#text = text;
    this.#show(Object.assign(map, { floor: this.#floor?.floor }));
  }

  /** @param {BattleMap} map */
  #show(map) {
    const was = this.#view?.map;
    const view = this.#view ?? this.#open(map);
    const acting = map.tokens.find((token) => token.acting);
    /** @type {(each: BattleMap) => string} */
    const ground = (each) => JSON.stringify([each.id, each.floor_version, each.picture, each.doors, each.labels, each.zones, each.zones.length && each.tokens.map(({ at }) => at)]);
    const newTurn = acting?.name !== was?.tokens.find((token) => token.acting)?.name;
    const revealed = !IS_GM && was?.floor.fog !== map.floor.fog && String(was?.floor.fog) !== String(map.floor.fog);
    const arrived = (acting || !IS_GM) && map.tokens.some(({ name }) => !was?.tokens.some((token) => token.name === name));
    view.map = map;
    view.own = new Set(JSON.parse(document.getElementById("map-seat")?.dataset.ownTokens ?? "[]"));
    view.camera.extent = [map.width, map.height];
    view.tokens.show(map, view.protagonist);
    if (was && was !== map && ground(was) !== ground(map)) view.redraw("ground");
    if (was?.id !== map.id || was.width !== map.width || was.height !== map.height) {
      this.#tools[this.#tool].cancel();
      view.fit({ legible: true });
    } else if (ROLE === "screen" ? was !== map : !view.camera.steered && (newTurn || revealed || arrived)) {
      view.fit({ legible: true, gliding: true });
    } else if (acting && newTurn) {
      view.bringIntoSight(centre([acting.x, acting.y], acting.size));
    }
    this.#tools[this.#tool].refresh();
  }

  /** @param {BattleMap} map */
  #open(map) {
    const [{ root }, { signal }] = [this, this.#closing];
    const view = new View(root, map);
    const tool = () => this.#tools[this.#tool];
    this.#view = view;
    root.toggleAttribute("data-ready", true);
    this.#tools = { move: new Playing(view), ruler: ruler(view), ping: pinging(view, () => this.#pick("move")) };
    if (IS_GM) Object.assign(this.#tools, drawingTools(view));
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = view.surface;
      const turned = width !== view.camera.width;
      // The line under the map may grow, and what is under a finger must not move when it does.
      view.camera.y += turned ? 0 : (height - view.camera.height) / 2 / view.camera.scale;
      Object.assign(view.camera, { width, height });
      if (turned && width) view.fit({ legible: true });
      view.redraw();
    };
    measure();
    const watchers = [new ResizeObserver(measure), new MutationObserver(() => view.readColours())];
    watchers[0].observe(view.surface);
    watchers[1].observe(document.documentElement, { attributeFilter: ["data-theme"] });
    signal.addEventListener("abort", () => watchers.map((watcher) => watcher.disconnect()));
    takeGestures(view.surface, view.camera, tool);
    takeKeys(view, tool, (name) => this.#pick(name));
    addEventListener("table-ping", (event) => showPing(view, /** @type {CustomEvent} */ (event).detail), { signal });
    addEventListener("click", (event) => this.#press(view, event), { signal });
    return view;
  }

  /** @type {(view: View, event: MouseEvent) => void} */
  #press(view, { target }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const { mapTool, mapZoom, mapPlaces, mapSends, mapAligns, mapMoves, mapGait } = button.dataset;
    const { picture, name } = view.map;
    if (mapTool) this.#pick(mapTool);
    if (mapZoom === "fit") view.fit({ gliding: true });
    else if (mapZoom) view.camera.zoom(Number(mapZoom));
    if (mapAligns !== undefined && picture) working(async () => (await import("./making.js")).align(picture, name, view.map));
    if (mapMoves) {
      form.backToTheUsual();
      this.#pick("move");
      /** @type {Playing} */ (this.#tools.move).move(mapMoves, mapGait);
      view.surface.focus({ preventScroll: true });
    }
    if (!mapPlaces) return;
    /** @type {(at: string) => Record<string, unknown>} */
    const command = (at) => (mapSends ? { ...JSON.parse(mapSends), to: at } : { type: "place-token", name: mapPlaces, at });
    button.closest("dialog")?.close();
    this.#pick("move");
    /** @type {Playing} */ (this.#tools.move).place({ name: mapPlaces, command });
    view.surface.focus();
  }

  /** @param {string} name */
  #pick(name) {
    const view = /** @type {View} */ (this.#view);
    if (!this.#tools[name]) return;
    this.#tools[this.#tool].cancel();
    /** @type {Playing} */ (this.#tools.move).setActive(name === "move");
    this.#tool = name;
    const kit = this.root.querySelector(`[data-kit] [data-map-tool="${name}"]`)?.parentElement;
    for (const each of this.root.querySelectorAll("[data-kit]")) each.toggleAttribute("hidden", each !== kit);
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-map-tool]"))) {
      const { mapTool, opensKit } = button.dataset;
      button.setAttribute("aria-pressed", String(opensKit ? opensKit === kit?.dataset.kit : mapTool === name));
    }
    view.showsWalls = kit?.dataset.kit === "draw";
    view.redraw("ground");
    this.#tools[name].refresh();
  }
}
