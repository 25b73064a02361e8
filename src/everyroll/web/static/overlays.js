// The dialog, the toast and the screen reader's live region.

const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
const SECONDS_SHOWN = 4;
let timer;

export function openDialog(template) {
  document.getElementById("dialog-body").replaceChildren(template.content.cloneNode(true));
  dialog.querySelector(".refusal").textContent = "";
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

function show(message, refused) {
  clearTimeout(timer);
  toast.hidden = !message;
  toast.classList.toggle("refusal", refused);
  toast.firstElementChild.textContent = message;
}

export function say(message = "") {
  show(message, false);
  timer = setTimeout(() => (toast.hidden = true), SECONDS_SHOWN * 1000);
}

// A refusal stays until it is dismissed or something else is done.
export function refuse(message) {
  if (dialog.open) dialog.querySelector(".refusal").textContent = message;
  else show(message, true);
}

export function speak(text) {
  document.getElementById("spoken").textContent = text;
}

toast.querySelector("button").addEventListener("click", () => show("", false));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
