// Watches the page for a map, and loads the rest only once there is one to draw or to make.

import { refuse } from "../overlays.js";
import { working } from "../regions.js";

const HAS_WALLS = /\.(dd2vtt|uvtt|df2vtt)$/i;
const IS_PICTURE = /\.(png|jpe?g|webp)$/i;
/** @type {import("./map.js").MapOnPage | null} */
let shown = null;
let looking = false;

/** @returns {Promise<void>} */
async function look() {
  if (looking) return;
  const there = () => (document.getElementById("map-data")?.textContent ?? "null") !== "null";
  looking = true;
  const code = await (there() ? import("./map.js") : Promise.resolve()).finally(() => {
    looking = false;
  });
  if (shown && (!shown.root.isConnected || !there())) {
    shown.close();
    shown = null;
  }
  const root = document.getElementById("map");
  if (!(root && there())) return;
  if (!code) return look();
  shown ??= new code.MapOnPage(root);
  shown.read();
}

/** @param {File} file */
function make(file) {
  working(async () => (await import("./making.js")).makeFrom(file, HAS_WALLS.test(file.name)));
}

// The map changes its own part of the page all the time, and that is no news.
new MutationObserver((changes) => {
  if (changes.some(({ target }) => !shown?.root.contains(target))) look();
}).observe(/** @type {HTMLElement} */ (document.getElementById("main")), {
  childList: true,
  subtree: true,
  characterData: true,
  attributeFilter: ["data-command", "data-own-tokens", "data-waits", "data-map-aim", "checked"],
});

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && "mapFile" in target.dataset && target.files?.length)) return;
  make(target.files[0]);
  target.value = "";
});

// Before the drop is taken for a character's file.
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    const elsewhere = document.querySelector("dialog[open]:not(:has([data-map-file]))");
    const here = !elsewhere && document.getElementById("map-aligning");
    if (!(file && (HAS_WALLS.test(file.name) || (here && IS_PICTURE.test(file.name))))) return;
    event.preventDefault();
    event.stopPropagation();
    if (here) make(file);
    else refuse(`${file.name} is a map. The GM can drop it on the Table page.`);
  },
  true,
);

look();
