// On a phone the map fills the screen, and a roll would land out of sight. It is shown on top for a moment.

const SHOWN_MS = 7000;
// What the action's buttons and the tabs cover at the foot of the screen.
const COVERED = 150;
/** @type {string | undefined} */
let last;
let timer = 0;

const dismiss = () => document.querySelector(".map-peek")?.remove();

export function peek() {
  const card = document.querySelector("#latest > .latest");
  // A move that waits for a choice adds a line to the last card, which is no new roll.
  const parts = [...(card?.children ?? [])].filter((part) => !part.matches(".waiting"));
  const [was, now] = [last, `${card?.id} ${parts.map((part) => part.textContent)}`];
  last = now;
  if (was === undefined || was === now) return;
  dismiss();
  clearTimeout(timer);
  // By then the page has scrolled to whatever waits for an answer.
  timer = setTimeout(() => card && innerWidth < 760 && show(card), 100);
}

/** @param {Element} card */
function show(card) {
  const roll = card.querySelector(".roll, .shots")?.getBoundingClientRect();
  // So many rolls would not fit, and the order, which they would cover, shows what came of them.
  if (card.querySelector(".what ~ .what ~ .what")) return;
  if (!roll || roll.bottom < innerHeight - COVERED) return;
  const copy = Object.assign(document.createElement("div"), { className: "card map-peek", inert: true });
  copy.append(...[...card.children].map((part) => part.cloneNode(true)));
  for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
  document.body.append(copy);
  timer = setTimeout(dismiss, SHOWN_MS);
}

addEventListener("pointerdown", dismiss);
