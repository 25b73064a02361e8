// The − and + beside a number.

addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const stepped = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(stepped, input.min), input.max);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});
