// The page that is open beside the table, importing notes, and an encounter's chance.

import { reviewAdventure } from "./adventures.js";
import { morph } from "./morph.js";
import { refuse, say } from "./overlays.js";
import "./page-editor.js";
import { post } from "./posting.js";
import { redraw, working } from "./regions.js";

const api = document.querySelector("meta[name=api]").getAttribute("content");
const home = api.replace("/api/campaigns/", "/c/");
const KEY = `beside ${home}`;
const PLACE = `place ${home}`;
// A simulation stops once it is so many points either way, or has played so many fights.
const PRECISION = 3;
const FIGHTS = 500;
const POLL_MS = 500;
const panel = document.getElementById("beside");
let latest = 0;

function pageBeside() {
  const atTable = location.pathname === home || location.pathname.startsWith(`${home}/play/`);
  return atTable && localStorage.getItem(KEY);
}

// The panel scrolls at a desk, and its text on a narrower screen.
const scrollers = () => [panel, ...panel.querySelectorAll(".prose")];

// The GM keeps their place in the page while the table moves on.
async function openBeside() {
  const [page, ...tops] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  // It takes its room at once, so that the table is not laid out twice.
  if (pageBeside()) panel.append(document.createElement("div"));
  await drawBeside();
  if (page !== pageBeside()) return;
  await Promise.allSettled([...panel.querySelectorAll("img")].map((picture) => picture.decode()));
  for (const [place, each] of scrollers().entries()) each.scrollTop = tops[place];
}

async function drawBeside() {
  const mine = ++latest;
  const page = pageBeside();
  if (!page) return panel.replaceChildren();
  const response = await fetch(`${home}/journal/beside?page=${page}`).catch(() => Response.error());
  if (!response.ok) return;
  const drawn = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  if (mine === latest) morph(panel, drawn.content);
}

/**
 * Pictures go first, so that the notes find them. One bad file does not stop the rest.
 * @param {File[]} files
 */
async function importNotes(files) {
  /** @param {File} file */
  const isNote = (file) => /\.(md|markdown|txt)$/i.test(file.name);
  const notes = files.filter(isNote).sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const faults = [];
  for (const file of [...files.filter((each) => !isNote(each)), ...notes]) {
    const path = `/journal/${isNote(file) ? "files" : "pictures"}?${new URLSearchParams({ file: file.name })}`;
    const { error } = await post(path, file, "application/octet-stream");
    if (error) faults.push(error.includes(file.name) ? error : `${file.name}: ${error}`);
  }
  await redraw();
  const done = `${files.length - faults.length} of ${files.length} files imported.`;
  (faults.length ? refuse : say)([done, ...faults].join("\n"));
}

/** @param {Record<string, any>} estimate */
function chanceIn({ chance, chance_interval }) {
  const [wins, low, high] = [chance, ...chance_interval].map((n) => Math.round(n * 100));
  return `The party’s chance: ${wins}% (${low}% to ${high}%)`;
}

customElements.define(
  "encounter-chance",
  class extends HTMLElement {
    async connectedCallback() {
      this.textContent = "The party’s chance: working it out…";
      const wanted = JSON.stringify({ encounter: this.getAttribute("name"), fights: FIGHTS, precision: PRECISION });
      const unanswered = () => ({ error: "The party’s chance is not known just now." });
      /** @type {Record<string, any>} */
      let job = await post("/simulations", wanted, "application/json").catch(unanswered);
      while (job.status === "running") {
        if (!this.closest("dialog[open]")) {
          await post(`/simulations/${job.id}/cancel`, "{}", "application/json").catch(unanswered);
          return;
        }
        if (job.chance !== null) this.textContent = `${chanceIn(job)}, so far…`;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        job = await fetch(`${api}/simulations/${job.id}`).then((answer) => answer.json(), unanswered);
      }
      this.textContent = job.report ? chanceIn(job.report) : job.error || job.fault || unanswered().error;
    }
  },
);

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest("[data-beside], #beside a[data-page]");
  if (!target) return;
  localStorage.setItem(KEY, target.getAttribute("data-beside") ?? target.getAttribute("data-page"));
  if (!panel.contains(target)) return;
  event.preventDefault();
  drawBeside().then(() => panel.scrollTo(0, 0));
});

// A call is answered at its game's table, and a fight is played there, so the page goes along.
addEventListener(
  "click",
  (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-answered-at], [data-takes-the-page]");
    if (!(button instanceof HTMLElement)) return;
    const read = document.querySelector("main [data-beside]");
    if (read) localStorage.setItem(KEY, read.getAttribute("data-beside"));
    const table = `${home}/play/${button.dataset.answeredAt}`;
    const isThere = location.pathname === table || document.querySelector(".fight:not(.calm)");
    if (button.dataset.answeredAt && !isThere) button.setAttribute("data-then", table);
  },
  true,
);

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches("[data-notes]"))) return;
  const files = [...target.files];
  target.value = "";
  const zipped = files.length === 1 && /\.zip$/i.test(files[0].name);
  working(() => (zipped ? reviewAdventure(files[0]) : importNotes(files)));
});

addEventListener("pagehide", () => {
  const page = panel.querySelector(".prose")?.id.replace("beside-", "");
  if (page) sessionStorage.setItem(PLACE, JSON.stringify([page, ...scrollers().map((each) => each.scrollTop)]));
});
addEventListener("redrawn", drawBeside);
openBeside();
