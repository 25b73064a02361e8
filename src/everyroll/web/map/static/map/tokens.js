// The tokens, which are a list that lies over the map, so that a screen reader can read them too.

import { API } from "./server.js";
import { bearing, centre, feetBetween } from "./squares.js";

/** @import { BattleMap, Point, Token } from "./types.js" */

/**
 * What a tool adds to a token.
 * @typedef {{ chance?: string, states?: string[], note?: string }} Badge
 */

const PARTS = ["face", "number", "height", "health", "effects", "chance"];
const MOST_EFFECTS = 3;

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
const element = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

/**
 * In place, since a new node makes the browser work out the whole page's styles again.
 * @type {(node: Element, text: string) => void}
 */
export function setText(node, text) {
  const own = node.firstChild ?? node.appendChild(new Text());
  if (own.nodeValue !== text) own.nodeValue = text;
}

/**
 * @param {BattleMap} map
 * @param {Token} token
 * @param {Token} [from] Whose distance to it is given.
 */
export function inWords(map, token, from) {
  const away = from && from.name !== token.name;
  const way = away && bearing(centre([from.x, from.y], from.size), centre([token.x, token.y], token.size));
  return [
    `${token.name} at ${token.at}`,
    away && `${feetBetween(map, from, token)} ft ${way} of ${from.name}`,
    token.height && `${token.height} ft up`,
    token.size > 1 && `${token.size} squares a side`,
    token.full !== null && `${token.left} of ${token.full} left`,
    token.condition !== "healthy" && token.condition,
    token.hidden && "hidden",
    token.out !== token.condition && token.out,
    ...token.effects,
  ]
    .filter(Boolean)
    .join(", ");
}

export class Tokens {
  /** @type {Map<string, { item: HTMLElement, parts: Record<string, HTMLElement>, drawn: string, badged: string }>} */
  #drawn = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /** @type {(map: BattleMap, from?: Token) => void} */
  show(map, from) {
    for (const [name, { item }] of this.#drawn) {
      if (map.tokens.some((token) => token.name === name)) continue;
      item.remove();
      this.#drawn.delete(name);
    }
    for (const token of map.tokens) {
      const entry = this.#drawn.get(token.name) ?? this.#add(token.name);
      const { item, parts } = entry;
      setText(parts.words, `${inWords(map, token, from)}, ${token.role || token.side}${token.acting ? ", acting" : ""}`);
      if (entry.drawn === JSON.stringify(token)) continue;
      entry.drawn = JSON.stringify(token);
      const { side, acting, hidden, down, out, size, height, left, full, effects, portrait } = token;
      item.className = ["token", token.role === "neutral" ? "neutral" : side, acting && "is-acting", hidden && "is-hidden", (down || (out && out !== "watching")) && "is-down"]
        .filter(Boolean)
        .join(" ");
      item.classList.toggle("is-large", size > 1);
      item.dataset.at = token.at;
      item.style.setProperty("--size", String(size));
      item.style.setProperty("--row", String(token.y));
      item.style.setProperty("--hue", String(token.hue));
      this.put(token, [token.x, token.y]);
      parts.face.replaceChildren(portrait ? Object.assign(new Image(), { src: API.replace(/map$/, `portraits/${portrait}`), alt: "" }) : token.initials);
      setText(parts.number, String(token.number ?? ""));
      setText(parts.height, height ? `↑${height}` : "");
      const share = full ? Math.max(left ?? 0, 0) / full : 1;
      parts.health.hidden = full === null;
      parts.health.style.setProperty("--left", `${100 * share}%`);
      item.classList.toggle("is-hurt", full === null ? token.condition !== "healthy" : share <= 0.5);
      const kinds = [...new Set(effects)];
      const short = kinds.slice(0, MOST_EFFECTS).map((effect) => effect.slice(0, 2));
      if (kinds.length > MOST_EFFECTS) short[MOST_EFFECTS - 1] = `+${kinds.length - MOST_EFFECTS + 1}`;
      parts.effects.replaceChildren(...short.map((text) => element("i", "", text)));
    }
  }

  /**
   * Draws it there, whatever the map says. In percent, so that zooming is not taken for a move.
   * @type {(token: Token, at: Point) => void}
   */
  put({ name, size }, [x, y]) {
    this.#drawn.get(name)?.item.style.setProperty("transform", `translate(${(100 * x) / size}%, ${(100 * y) / size}%)`);
  }

  /** @param {Map<string, Badge>} badges */
  badge(badges) {
    this.list.classList.toggle("is-holding", [...badges.values()].some(({ states }) => states?.includes("held")));
    for (const [name, entry] of this.#drawn) {
      const { chance = "", states = [], note = "" } = badges.get(name) ?? {};
      const [{ item, parts }, badged] = [entry, `${chance}|${states}|${note}`];
      if (entry.badged === badged) continue;
      entry.badged = badged;
      setText(parts.chance, chance);
      item.toggleAttribute("data-priced", Boolean(chance));
      setText(parts.note, note);
      if (item.dataset.states !== states.join(" ")) item.dataset.states = states.join(" ");
    }
  }

  /** @param {string} name */
  #add(name) {
    const item = element("li", "token");
    const parts = Object.fromEntries(PARTS.map((part) => [part, element("span", `token-${part}`)]));
    for (const part of Object.values(parts)) part.setAttribute("aria-hidden", "true");
    Object.assign(parts, { words: element("span", "unseen"), note: element("span", "unseen") });
    item.dataset.name = name;
    item.append(...Object.values(parts));
    this.list.append(item);
    const entry = { item, parts, drawn: "", badged: "" };
    this.#drawn.set(name, entry);
    return entry;
  }
}
