// Shrinks the latest roll until all of it is on the shared screen, which no one can scroll.

const STEP = 0.92;
const SMALLEST = 0.5;

function fit() {
  const spotlight = /** @type {HTMLElement | null} */ (document.querySelector(".spotlight:not(.idle)"));
  if (!spotlight) return;
  // By their offsets, since a die that is still tumbling is larger than it will be.
  const parts = /** @type {HTMLElement[]} */ ([...spotlight.children]);
  const overflows = () => parts.some((part) => part.offsetTop + part.offsetHeight > spotlight.clientHeight + 1);
  for (let share = 1; share >= SMALLEST; share *= STEP) {
    document.body.style.setProperty("--fit", String(share));
    if (!overflows()) return;
  }
}

for (const type of ["redrawn", "resize", "load"]) addEventListener(type, fit);
