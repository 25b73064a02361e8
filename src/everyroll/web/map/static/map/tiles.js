// The map's picture, fetched a tile at a time at the detail that the screen needs.

import { API, IS_GM } from "./server.js";

/** @import { Camera } from "./camera.js" */
/** @import { BattleMap } from "./types.js" */

const TILE = 512;
const SPANS = [4, 8, 16, 32, 64, 128];
const MOST_KEPT = 96;
const MOST_AT_ONCE = 3;
const RETRY_MS = 2000;

/** @type {(map: BattleMap) => string} */
const keyOf = (map) => JSON.stringify([map.id, map.picture]);

export class Tiles {
  /** @type {Map<string, { span: number, x: number, y: number, fog: string, image?: ImageBitmap }>} */
  #kept = new Map();
  #of = "";
  #fetching = 0;
  #lost = "";

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
  }

  /**
   * A removed map can be brought back after its picture has gone to make room.
   * @param {BattleMap} map
   */
  has(map) {
    return Boolean(map.picture) && this.#lost !== keyOf(map);
  }

  /** Whether any that are in sight are still to come. */
  get busy() {
    return this.#fetching > 0;
  }

  /** @type {(pen: CanvasRenderingContext2D, map: BattleMap, camera: Camera) => void} */
  draw(pen, map, camera) {
    const of = keyOf(map);
    if (of !== this.#of) [this.#of, this.#kept, this.#lost] = [of, new Map(), ""];
    const needed = Math.min(camera.scale * Math.min(devicePixelRatio, 2) * 0.85, map.picture?.square ?? 1);
    const span = SPANS.filter((each) => TILE / each >= needed).pop() ?? SPANS[0];
    const { left, top, right, bottom } = camera.box;
    for (let y = Math.max(Math.floor(top / span), 0) * span; y < Math.min(bottom, map.height); y += span) {
      for (let x = Math.max(Math.floor(left / span), 0) * span; x < Math.min(right, map.width); x += span) {
        this.#want(map, span, x, y);
      }
    }
    // Until a tile comes, those of other levels stand in for it.
    const all = [...this.#kept.values()].filter((tile) => tile.span === span || this.busy);
    all.sort((a, b) => Number(a.span === span) - Number(b.span === span) || b.span - a.span);
    const seam = 0.7 / camera.scale;
    for (const { image, x, y, span: side } of all) {
      if (image && x < right && y < bottom && x + side > left && y + side > top) {
        pen.drawImage(image, x, y, side + seam, side + seam);
      }
    }
  }

  /** @type {(map: BattleMap, span: number, x: number, y: number) => void} */
  #want(map, span, x, y) {
    const path = `${span}/${x / span}/${y / span}`;
    const rows = IS_GM ? [] : map.floor.fog.slice(Math.max(y - 1, 0), y + span + 1);
    const fog = rows.map((row) => row.slice(Math.max(x - 1, 0), x + span + 1)).join("");
    const tile = this.#kept.get(path) ?? { span, x, y, fog: "none yet" };
    this.#kept.delete(path);
    this.#kept.set(path, tile);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    if (tile.fog === fog || (fog && !fog.includes(".")) || this.#fetching >= MOST_AT_ONCE) return;
    tile.fog = fog;
    this.#fetching += 1;
    fetch(`${API}/tiles/${path}`)
      .then((answer) => {
        if (answer.status === 404) this.#lost = keyOf(map);
        return answer.blob();
      })
      .then((blob) => createImageBitmap(blob))
      .then((image) => tile.fog === fog && Object.assign(tile, { image }))
      .catch(async () => {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        tile.fog = "none yet";
      })
      .finally(() => {
        this.#fetching -= 1;
        this.arrived();
      });
  }
}
