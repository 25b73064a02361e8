// Follows the simulations that are running, and uploads an encounter's file.

import { confirmed, refuse, say } from "./overlays.js";
import { announce, isWorking, redraw, working } from "./regions.js";

const api = document.querySelector("meta[name=api]").content;
const POLL = 300;
const LARGEST_UPLOAD = 200_000;

function sharpen(running, { played, fights, chance, chance_interval: interval }) {
  running.querySelector("progress").value = Math.min(played / fights, 0.97);
  const soFar = interval && running.parentElement?.querySelector("#so-far");
  if (!soFar) return;
  const percent = (share) => `${Math.round(share * 100)}%`;
  soFar.hidden = false;
  soFar.querySelector("b").textContent = percent(chance);
  soFar.querySelector("span").textContent = interval.map(percent).join(" to ");
}

async function follow() {
  for (const running of document.querySelectorAll("[data-running]")) {
    const answer = await fetch(`${api}/simulations/${running.dataset.running}`).then((response) => response.json()).catch(() => null);
    if (answer?.status === "running") sharpen(running, answer);
    else if (answer && !isWorking()) await working(() => redraw().then(() => announce(false)));
  }
  setTimeout(follow, POLL);
}

async function upload(file, askFirst = true) {
  const request = { method: "POST", body: file.slice(0, LARGEST_UPLOAD + 1), headers: { "Content-Type": "application/yaml" } };
  const answer = await (await fetch(`${api}/encounter-file?${new URLSearchParams({ file: file.name, ask_first: askFirst })}`, request)).json();
  if (answer.confirm) return void confirmed(answer.error, answer.confirm).then((yes) => yes && working(() => upload(file, false)));
  if (answer.error) return refuse(answer.plain ?? answer.error);
  await redraw();
  say(`${answer.summary}.`);
}

addEventListener("change", ({ target }) => {
  if (!("encounterFile" in target.dataset)) return;
  const [file] = target.files;
  target.value = "";
  if (file) working(() => upload(file));
});

follow();
