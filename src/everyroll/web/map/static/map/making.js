// Makes a map from a file that is chosen or dropped, and lays the grid on a picture.

import { refuse, say } from "../overlays.js";
import { newId, post } from "../posting.js";
import { redraw, working } from "../regions.js";
import { Camera, takeGestures } from "./camera.js";
import { close, openForm } from "./dialogs.js";
import { API, send } from "./server.js";
import { clamp } from "./squares.js";

/** @import { BattleMap, Picture, Point } from "./types.js" */

const MOST_SQUARES = 400;
const LARGEST_MB = { picture: 50, walls: 80 };

/**
 * @param {File} file
 * @param {boolean} hasWalls Whether it is a Universal VTT file, and not a picture.
 */
export async function makeFrom(file, hasWalls) {
  const largest = LARGEST_MB[hasWalls ? "walls" : "picture"];
  if (file.size > largest * 1e6) return refuse(`${file.name} is larger than the limit of ${largest} MB.`);
  /** @type {(path: string, query?: Record<string, string>) => Promise<any>} */
  const upload = (path, query) =>
    post(`/map/${path}?${new URLSearchParams({ file: file.name, ...query })}`, file, "application/octet-stream");
  if (!hasWalls) {
    say(`Reading ${file.name}…`);
    const { error, hash, width, height, square, left, top } = await upload("pictures");
    const picture = { hash, width, height, square, left, top };
    return error ? refuse(error) : align(picture, file.name.replace(/\.\w+$/, ""));
  }
  const [form, id] = [openForm("map-with-walls"), newId()];
  /** @type {HTMLElement} */ (form.querySelector("h2")).textContent = file.name;
  form.onsubmit = () =>
    working(async () => {
      const button = form.querySelector(".primary");
      const label = button.textContent;
      [form.inert, button.textContent] = [true, "Reading it…"];
      const { error } = await upload("files", { covered: String(form.covered.checked), id }).finally(() => {
        [form.inert, button.textContent] = [false, label];
      });
      if (error) return refuse(error);
      close();
      await redraw();
    });
}

/**
 * @param {Picture} picture
 * @param {string} name
 * @param {BattleMap} [map] The map that already has this picture.
 */
export async function align(picture, name, map) {
  const image = Object.assign(new Image(), { src: `${API}/pictures/${picture.hash}` });
  await image.decode();
  say();
  const form = openForm("map-aligning");
  const canvas = /** @type {HTMLCanvasElement} */ (form.querySelector("canvas"));
  const { width, height } = picture;
  let { square, left, top } = picture;
  /** @type {Point[]} */
  let marked = [];
  // Many maps have their squares in their names, as in "Crypt 30x22".
  const [, across, down] = (name.match(/(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)/i) ?? []).map(Number);
  if (!map && Math.abs(width / across / (height / down) - 1) < 0.03) square = width / across;
  /** @type {(length: number, offset: number) => number} */
  const count = (length, offset) => Math.max(Math.ceil((length - offset) / square - 0.1), 1);

  const camera = new Camera(() => {
    const pen = camera.onto(canvas);
    pen.drawImage(image, 0, 0, width, height);
    pen.beginPath();
    // The picture's own squares must be seen while one is marked.
    const drawn = !marked.length && width / square <= MOST_SQUARES;
    for (let x = left; x <= width && drawn; x += square) pen.rect(x, 0, 0, height);
    for (let y = top; y <= height && drawn; y += square) pen.rect(0, y, width, 0);
    Object.assign(pen, { strokeStyle: "#0008", lineWidth: 2.5 / camera.scale }).stroke();
    Object.assign(pen, { strokeStyle: "#ffd479", lineWidth: 1 / camera.scale }).stroke();
    if (marked.length < 2) return;
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 3 / camera.scale });
    pen.strokeRect(...marked[0], marked[1][0] - marked[0][0], marked[1][1] - marked[0][1]);
  });
  const show = () => {
    if (document.activeElement !== form.across) form.across.value = Number((width / square).toFixed(2));
    form.size.value = `${count(width, left)} by ${count(height, top)} squares`;
    camera.changed();
  };
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight, extent: [width, height], closest: 6 });
  camera.look(width / 2, height / 2, camera.scaleFor({ left: 0, top: 0, right: width, bottom: height }));
  /** @type {(point: Point) => void} */
  const drag = (point) => {
    marked[1] = point;
    camera.changed();
  };
  const cancel = () => {
    marked = [];
    show();
  };
  takeGestures(canvas, camera, () => ({
    tap: cancel,
    cancel,
    drag,
    grab(point) {
      marked = [point];
      return true;
    },
    drop(point) {
      form.across.blur();
      ({ square, left, top } = gridFrom(marked[0], point, picture, 3 / camera.scale));
      cancel();
    },
  }));
  form.across.oninput = () => {
    if (form.across.checkValidity()) [square, left, top] = [Math.max(width / form.across.valueAsNumber, 1), 0, 0];
    show();
  };
  form.covered.closest("label").hidden = Boolean(map);
  form.onsubmit = async () => {
    const laid = { width: count(width, left), height: count(height, top), picture: { ...picture, square, left, top } };
    const command = map ? { type: "change-map" } : { type: "make-map", name, covered: form.covered.checked };
    form.inert = true;
    if (await send({ ...command, ...laid })) close();
    form.inert = false;
  };
  form.across.blur();
  show();
  form.across.focus();
  form.across.select();
}

/**
 * The grid that has this square. A hand is off by a few pixels, and that error would grow with each
 * square, so a grid that fits the picture exactly is taken if one is as near as the hand can mark.
 * @type {(one: Point, other: Point, picture: Picture, slip: number) => Pick<Picture, "square" | "left" | "top">}
 */
function gridFrom(one, other, { width, height }, slip) {
  const corner = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  const side = clamp((Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1])) / 2, Math.max(width / MOST_SQUARES, 1), width);
  /** @type {(length: number, square: number) => number} */
  const over = (length, square) => Math.abs(length - Math.round(length / square) * square);
  /** @type {(square: number) => number} */
  const error = (square) => Math.max(Math.abs(square - side), ...corner.map((each) => over(each, square)));
  const [exact] = Array.from({ length: MOST_SQUARES }, (_, n) => width / (n + 1))
    .filter((square) => error(square) <= slip && over(height, square) <= 1.5)
    .sort((a, b) => error(a) - error(b));
  if (exact) return { square: Math.max(exact, 1), left: 0, top: 0 };
  const [left, top] = corner.map((each) => each - Math.ceil(each / side - 0.1) * side);
  return { square: side, left, top };
}
