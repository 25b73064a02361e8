// Draws what is laid over the map: shaded squares, routes, rulers and words.

import { clamp } from "./squares.js";

/** @import { View } from "./view.js" */
/** @import { Marks, Point } from "./types.js" */

/** @type {(pen: CanvasRenderingContext2D, view: View, marks: Marks) => void} */
export function drawMarks(pen, view, { squares = [], box, line = [], dots = [], tint = "gold" }) {
  const [colour, pixel] = [view.colours[tint.replace("far-", "")], 1 / view.camera.scale];
  const [inside, outline] = [new Path2D(), new Path2D()];
  const has = new Set(squares.map(String));
  for (const [x, y] of squares) {
    inside.rect(x, y, 1, 1);
    for (const [across, down, ...ends] of [
      [0, -1, 0, 0, 1, 0],
      [0, 1, 0, 1, 1, 1],
      [-1, 0, 0, 0, 0, 1],
      [1, 0, 1, 0, 1, 1],
    ]) {
      if (has.has(`${x + across},${y + down}`)) continue;
      outline.moveTo(x + ends[0], y + ends[1]);
      outline.lineTo(x + ends[2], y + ends[3]);
    }
  }
  if (box) {
    for (const shape of [inside, outline]) shape.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  }
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineCap: "round", lineJoin: "round" });
  Object.assign(pen, { globalAlpha: tint.startsWith("far") ? 0.09 : ({ near: 0.19, dark: 0.62 }[tint] ?? 0.28), lineWidth: 1.5 * pixel });
  pen.fill(inside);
  pen.globalAlpha = tint.startsWith("far") ? 0.4 : 0.9;
  pen.stroke(outline);
  pen.globalAlpha = 1;

  pen.beginPath();
  for (const point of line) pen.lineTo(...point);
  for (const [x, y] of dots) {
    pen.moveTo(x + 3 * pixel, y);
    pen.arc(x, y, 3 * pixel, 0, 2 * Math.PI);
  }
  for (const [strokeStyle, width] of /** @type {const} */ ([["#000000a0", 7], [colour, 4]])) {
    Object.assign(pen, { strokeStyle, lineWidth: width * pixel }).stroke();
  }
}

/**
 * Words keep their size on the screen, however close the map is.
 * @type {(pen: CanvasRenderingContext2D, view: View, text: string, at: Point, kind: "label" | "zone" | "edge") => void}
 */
export function write(pen, { camera, colours }, text, [x, y], kind) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / camera.scale, 1 / camera.scale);
  const size = { label: clamp(camera.scale * 0.38, 13, 26), zone: 12, edge: 12 }[kind];
  pen.font = kind === "label" ? `italic 600 ${size}px ${colours.serif}` : `600 ${size}px Inter, system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { strokeStyle: colours.fog, lineWidth: 3.5 });
  pen.strokeText(text, 0, 0);
  pen.fillStyle = colours[{ label: "ink", zone: "zone", edge: "soft" }[kind]];
  pen.fillText(text, 0, 0);
  pen.restore();
}
