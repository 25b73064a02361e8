// Keeps the page up with the table, and says when it cannot.

import { isBack } from "./away.js";
import { hasReached, hold, isPushed, showHeld, takesPushes } from "./pushed.js";
import { announce, inTurn, redraw } from "./regions.js";

const api = document.querySelector("meta[name=api]").content;
const bar = document.getElementById("bar");
const offline = document.getElementById("offline");
// The server sends a heartbeat every 10 seconds. A dropped network closes nothing.
const SILENT_SECONDS = 25;
const RETRY_SECONDS = 2;
const HELD_BACK_SECONDS = 3;
const PUSH_SECONDS = 1;
const tabs = new BroadcastChannel(api);
let stream, timer, pushing, connectedAt, onHearing;
let polling = sessionStorage.getItem("polling") === "yes";
let heard = null;
let wanted = null;
let catchingUp = false;

function within(seconds, task) {
  clearTimeout(timer);
  timer = setTimeout(task, seconds * 1000);
}

// Some proxies hold a stream back until it ends. Through those, each one ends at its first news.
function poll() {
  polling = true;
  sessionStorage.setItem("polling", "yes");
  connect();
}

function lose() {
  stream?.close();
  heard = null;
  offline.hidden = false;
  within(RETRY_SECONDS, async () => {
    // A stream that is refused does not say why.
    const refused = await fetch(`${api}/seats`).then(({ status }) => status === 401 || status === 403, () => false);
    if (refused) location.reload();
    else connect();
  });
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

function connect() {
  hangUp();
  [pushing, connectedAt] = [isPushed(), Date.now()];
  // A browser allows only six streams to one host, so a tab that is out of sight gives up its own.
  // A player's latest tab keeps it, so that its title can say when play waits on them.
  if (document.hidden && bar.dataset.role !== "player") return;
  if (bar.dataset.role === "player") tabs.postMessage(connectedAt);
  const since = polling ? (heard ?? (offline.hidden ? bar.dataset.version : "")) : bar.dataset.version;
  const query = new URLSearchParams({ since, once: polling, own: pushing });
  stream = new EventSource(`${api}/stream?${query}`);
  let answered = false;
  stream.onerror = () => (polling && answered ? connect() : lose());
  stream.onmessage = ({ data }) => {
    answered = true;
    receive(JSON.parse(data));
  };
  stream.addEventListener("ping", ({ data }) => dispatchEvent(new CustomEvent("table-ping", { detail: JSON.parse(data) })));
  stream.addEventListener("heartbeat", () => within(SILENT_SECONDS, lose));
  if (polling) within(SILENT_SECONDS, lose);
  else within(HELD_BACK_SECONDS, poll);
}

function receive(message) {
  const { version, stale, own } = message;
  heard = version;
  hold(message);
  onHearing?.();
  if (!offline.hidden) inTurn(isBack);
  offline.hidden = true;
  within(SILENT_SECONDS, lose);
  if (version !== bar.dataset.version && (stale || own)) catchUp(version);
}

// What a command has done is on its way down the stream, which saves asking for the page.
export async function redrawAfter(version) {
  const hasCome = () => heard && hasReached(heard, version);
  if (!version || !heard || polling || !takesPushes()) return redraw();
  await new Promise((resolve) => {
    onHearing = () => hasCome() && resolve();
    onHearing();
    setTimeout(resolve, PUSH_SECONDS * 1000);
  });
  if (!(hasCome() && showHeld())) await redraw();
}

// One fetch at a time, and never under a tap that is being carried out.
function catchUp(version) {
  wanted = version;
  if (catchingUp) return;
  catchingUp = true;
  inTurn(async () => {
    const [asked, hadTurn] = [wanted, document.getElementById("your-turn")];
    const wasAwaited = document.getElementById("awaited").textContent;
    const hadChoice = document.querySelector(".stage .choice");
    try {
      if (!hasReached(bar.dataset.version, asked)) {
        if (!(heard === asked && showHeld())) await redraw();
        const hasTurn = !hadTurn && document.getElementById("your-turn");
        const awaited = document.getElementById("awaited").textContent;
        if (awaited && awaited !== wasAwaited && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
        // A turn, a choice or what came of one is brought into view unless something is being typed.
        const isNew = hasTurn || Boolean(hadChoice) !== Boolean(document.querySelector(".stage .choice"));
        announce(Boolean(isNew) && !document.activeElement.matches("input:read-write, textarea"));
      }
    } catch {
      catchingUp = false;
      return lose();
    }
    catchingUp = false;
    if (wanted !== asked) catchUp(wanted);
  });
}

tabs.onmessage = ({ data }) => {
  if (!document.hidden) return;
  if (data === "closed") connect();
  else if (data > connectedAt) hangUp();
};
addEventListener("redrawn", () => pushing !== isPushed() && connect());
addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lose);
addEventListener("pageshow", connect);
addEventListener("pagehide", () => {
  hangUp();
  tabs.postMessage("closed");
});
