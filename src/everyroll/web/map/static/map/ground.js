// Draws what the tokens stand on: flagstones or a picture, terrain, walls, doors, labels and fog.

import { drawMarks, write } from "./marks.js";
import { IS_GM } from "./server.js";
import { centre, columnName, middle } from "./squares.js";

/** @import { View } from "./view.js" */
/** @import { Box, Door, Point } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

// Below this many pixels a square, only shapes are drawn, and no detail.
const DETAILED = 12;

/**
 * The same number from 0 to 1 each time, so that a stone keeps its look.
 * @type {(x: number, y: number, salt?: number) => number}
 */
function grain(x, y, salt = 0) {
  const mixed = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return mixed - Math.floor(mixed);
}

/**
 * The squares in the box whose row has that symbol, as one shape.
 * @type {(rows: string[], symbol: string, box: Box) => Path2D}
 */
function shapeOf(rows, symbol, { left, top, right, bottom }) {
  const shape = new Path2D();
  for (let y = top; y < Math.min(bottom, rows.length); y++) {
    for (let x = rows[y].indexOf(symbol, left); x >= 0 && x < right; x = rows[y].indexOf(symbol, x)) {
      const start = x;
      while (x < right && rows[y][x] === symbol) x++;
      shape.rect(start, y, x - start, 1);
    }
  }
  return shape;
}

/** @type {(box: Box, visit: (x: number, y: number) => void) => void} */
function eachSquare({ left, top, right, bottom }, visit) {
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(x, y);
}

/** @type {(pen: Pen, shape: Path2D, colour: string, width?: number) => void} */
function paint(pen, shape, colour, width) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: width ?? 1 });
  if (width) pen.stroke(shape);
  else pen.fill(shape);
}

/** @type {(shape: Path2D, x1: number, y1: number, x2: number, y2: number) => void} */
function segment(shape, x1, y1, x2, y2) {
  shape.moveTo(x1, y1);
  shape.lineTo(x2, y2);
}

/** @type {(pen: Pen, view: View) => void} */
export function drawGround(pen, view) {
  const { map, camera, colours } = view;
  const seen = camera.box;
  const box = {
    left: Math.max(Math.floor(seen.left), 0),
    top: Math.max(Math.floor(seen.top), 0),
    right: Math.min(Math.ceil(seen.right), map.width),
    bottom: Math.min(Math.ceil(seen.bottom), map.height),
  };
  Object.assign(pen, { lineCap: "round", lineJoin: "round", fillStyle: colours.floor });
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, map.width, map.height);
  pen.fill();
  pen.clip();
  if (view.tiles.has(map)) view.tiles.draw(pen, map, camera);
  else if (camera.scale >= DETAILED) drawFlagstones(pen, view, box);
  if (camera.scale >= DETAILED) drawGrid(pen, view, box);
  drawTerrain(pen, view, box);
  for (const zone of map.zones) drawMarks(pen, view, { squares: zone.squares, tint: zone.look || "zone" });
  for (const marks of view.shading) drawMarks(pen, view, marks);
  pen.restore();
  drawFog(pen, view, box);
  drawWalls(pen, view, seen);
  for (const door of map.doors) drawDoor(pen, view, door);
  if (camera.scale >= DETAILED) nameZones(pen, view, seen);
  for (const { x, y, text } of camera.scale >= DETAILED ? map.labels : []) {
    write(pen, view, text, centre([x, y]), "label");
  }
  drawEdges(pen, view, box);
}

/**
 * Each on its highest edge that is in sight, and clear of the tokens and the other names if it can be.
 * @type {(pen: Pen, view: View, seen: Box) => void}
 */
function nameZones(pen, view, seen) {
  /** @type {Point[]} */
  const named = [];
  /** @type {(square: Point) => boolean} */
  const isClear = ([x, y]) =>
    !view.map.tokens.some((token) => x >= token.x - 1 && x <= token.x + token.size && y >= token.y && y <= token.y + token.size) &&
    !named.some((other) => other[1] === y && Math.abs(other[0] - x) < 3);
  for (const { name, squares } of view.map.zones) {
    const inSight = squares.filter(([x, y]) => x > seen.left + 1 && x < seen.right - 1 && y > seen.top + 1 && y < seen.bottom);
    const clear = inSight.filter(isClear);
    const choice = clear.length ? clear : inSight;
    const top = Math.min(...choice.map(([, y]) => y));
    const row = choice.filter(([, y]) => y === top);
    if (!row.length) continue;
    named.push(row[row.length >> 1]);
    write(pen, view, name, [named.at(-1)[0] + 0.5, top], "zone");
  }
}

/** @type {(pen: Pen, view: View, box: Box) => void} */
function drawFlagstones(pen, { colours, camera }, box) {
  const cracks = new Path2D();
  pen.fillStyle = colours.stone;
  eachSquare(box, (x, y) => {
    pen.globalAlpha = 0.25 + 0.6 * grain(x, y);
    pen.fillRect(x + 0.035, y + 0.035, 0.93, 0.93);
    if (grain(x, y, 1) > 0.11) return;
    const start = 0.2 + 0.6 * grain(x, y, 2);
    const sideways = grain(x, y, 3) < 0.5;
    for (let step = 0; step < 5; step++) {
      const [along, aside] = [0.04 + step * 0.12, start + (grain(x, y, step + 4) - 0.5) * 0.05 * (step + 1)];
      cracks[step ? "lineTo" : "moveTo"](x + (sideways ? 1 - along : aside), y + (sideways ? aside : along));
    }
  });
  pen.globalAlpha = 1;
  paint(pen, cracks, colours.grid, 1 / camera.scale);
}

/** @type {(pen: Pen, view: View, box: Box) => void} */
function drawGrid(pen, { map, colours, camera, tiles }, { left, top, right, bottom }) {
  const hair = 1 / camera.scale;
  pen.fillStyle = tiles.has(map) ? "#0000002e" : colours.grid;
  for (let x = left; x <= right; x++) pen.fillRect(x - hair / 2, top, hair, bottom - top);
  for (let y = top; y <= bottom; y++) pen.fillRect(left, y - hair / 2, right - left, hair);
}

/** @type {(pen: Pen, view: View, box: Box) => void} */
function drawTerrain(pen, { map, colours, camera, tiles }, box) {
  const { terrain, fog } = map.floor;
  pen.globalAlpha = tiles.has(map) ? 0.55 : 1;
  paint(pen, shapeOf(terrain, "~", box), colours.rough);
  paint(pen, shapeOf(terrain, "#", box), colours.rock);
  pen.globalAlpha = 1;
  if (camera.scale < DETAILED) return;
  const [rubble, hatching, edges] = [new Path2D(), new Path2D(), new Path2D()];
  eachSquare(box, (x, y) => {
    for (let n = 0; terrain[y][x] === "~" && n < 4; n++) {
      const [across, down] = [x + (n % 2) * 0.45 + 0.15 + 0.25 * grain(x, y, n), y + (n >> 1) * 0.45 + 0.15 + 0.25 * grain(y, x, n)];
      const size = 0.05 + 0.06 * grain(x, n, y);
      segment(rubble, across - size, down + size / 2, across - size / 3, down - size);
      rubble.lineTo(across + size, down - size / 3);
      rubble.lineTo(across + size / 2, down + size);
    }
    if (terrain[y][x] !== "#" || (!IS_GM && fog[y]?.[x] === "#")) return;
    for (const step of [0.25, 0.5, 0.75]) {
      if (grain(x, y) < 0.5) segment(hatching, x + step - 0.1, y + 0.2, x + step + 0.1, y + 0.8);
      else segment(hatching, x + 0.2, y + step + 0.1, x + 0.8, y + step - 0.1);
    }
    if ((terrain[y - 1]?.[x] ?? "#") !== "#") segment(edges, x, y, x + 1, y);
    if ((terrain[y + 1]?.[x] ?? "#") !== "#") segment(edges, x, y + 1, x + 1, y + 1);
    if ((terrain[y][x - 1] ?? "#") !== "#") segment(edges, x, y, x, y + 1);
    if ((terrain[y][x + 1] ?? "#") !== "#") segment(edges, x + 1, y, x + 1, y + 1);
  });
  paint(pen, rubble, colours.rubble);
  paint(pen, hatching, colours.hatch, 0.03);
  paint(pen, edges, "#00000030", 0.26);
  paint(pen, edges, colours.wall, 0.07);
}

/** @type {(pen: Pen, view: View, box: Box) => void} */
function drawFog(pen, { map, colours, camera }, box) {
  const fog = shapeOf(map.floor.fog, "#", box);
  paint(pen, fog, IS_GM ? colours.veil : colours.fog);
  if (IS_GM) return;
  // Its edge is soft, which also hides the black pixel that rims what is revealed.
  const [rows, edges] = [map.floor.fog, new Path2D()];
  eachSquare(rows.length && camera.scale >= DETAILED / 2 ? box : { ...box, bottom: 0 }, (x, y) => {
    if (rows[y][x] !== "#") return;
    if (rows[y - 1]?.[x] !== "#") segment(edges, x, y, x + 1, y);
    if (rows[y + 1]?.[x] !== "#") segment(edges, x, y + 1, x + 1, y + 1);
    if (rows[y][x - 1] !== "#") segment(edges, x, y, x, y + 1);
    if (rows[y][x + 1] !== "#") segment(edges, x + 1, y, x + 1, y + 1);
  });
  paint(pen, edges, colours.fog, 0.07);
  pen.globalAlpha = 0.22;
  for (const width of [0.18, 0.34]) paint(pen, edges, colours.fog, width);
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, view: View, seen: Box) => void} */
function drawWalls(pen, { map, colours, camera, showsWalls, tiles }, seen) {
  const walls = new Path2D();
  for (const [x1, y1, x2, y2] of map.floor.walls) {
    const aside = Math.max(x1, x2) < seen.left || Math.min(x1, x2) > seen.right;
    if (!aside && Math.max(y1, y2) >= seen.top && Math.min(y1, y2) <= seen.bottom) segment(walls, x1, y1, x2, y2);
  }
  // A picture has walls of its own.
  if (tiles.has(map)) return paint(pen, walls, showsWalls ? colours.gold : "#00000080", (showsWalls ? 3 : 1.5) / camera.scale);
  if (camera.scale >= DETAILED) paint(pen, walls, "#00000038", 0.3);
  paint(pen, walls, colours.wall, Math.max(0.13, 1.5 / camera.scale));
}

/** @type {(pen: Pen, view: View, door: Door) => void} */
function drawDoor(pen, { colours }, { ends, open }) {
  const [[x1, y1, x2, y2], [x, y]] = [ends, middle(ends)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(y2 - y1, x2 - x1));
  Object.assign(pen, { fillStyle: colours.floor, strokeStyle: "#2a1808", lineWidth: 0.035 });
  if (open) {
    pen.fillRect(-length / 2, -0.1, length, 0.2);
    pen.translate(-length / 2, 0);
    pen.rotate(-1.2);
    pen.translate(Math.min(length, 0.8) / 2, 0);
  }
  const leaf = open ? Math.min(length, 0.8) : length;
  pen.fillStyle = colours.wood;
  pen.beginPath();
  pen.rect(-leaf / 2, open ? -0.05 : -0.11, leaf, open ? 0.1 : 0.22);
  pen.fill();
  pen.stroke();
  pen.restore();
  const knob = new Path2D();
  knob.arc(x, y, 0.075, 0, 2 * Math.PI);
  paint(pen, knob, "#2a1808", 0.06);
  paint(pen, knob, open ? colours.wood : "#f6d98c");
}

/**
 * The columns' letters and the rows' numbers, at the map's edge or else the window's.
 * @type {(pen: Pen, view: View, box: Box) => void}
 */
function drawEdges(pen, view, box) {
  const { scale, box: seen } = view.camera;
  const [every, inset] = [Math.ceil(24 / scale), 10 / scale];
  const [across, down] = [Math.max(seen.left + inset, -inset * 1.2), Math.max(seen.top + inset, -inset)];
  /** @type {(text: string, at: Point) => void} */
  const name = (text, at) => write(pen, view, text, at, "edge");
  for (let x = box.left; x < box.right; x++) {
    if (x % every === 0) name(columnName(x), [x + 0.5, down]);
  }
  for (let y = box.top; y < box.bottom; y++) {
    if (y % every === 0 && y + 0.5 > down + 1.4 * inset) name(String(y + 1), [across, y + 0.5]);
  }
}
