// Asks for the party's chance once play has paused. It is kept in a shadow root, which a redraw leaves alone.

const api = document.querySelector("meta[name=api]").content;
const PAUSE = 1000;
const POLL = 500;
const POINTS = 3;

function percent(chance) {
  return `${Math.round(chance * 100)}%`;
}

customElements.define("party-chance", class extends HTMLElement {
  static observedAttributes = ["at"];
  #text = this.attachShadow({ mode: "open" }).appendChild(new Text());
  #timer;
  #asked = 0;

  attributeChangedCallback() {
    this.connectedCallback();
  }

  connectedCallback() {
    this.#text.data = "The party’s chance from here: working it out…";
    this.#later(PAUSE, "/simulations", { method: "POST", body: JSON.stringify({ precision: POINTS }), headers: { "Content-Type": "application/json" } });
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
    this.#asked += 1;
  }

  #later(delay, path, request) {
    this.disconnectedCallback();
    const mine = this.#asked;
    this.#timer = setTimeout(async () => {
      const answer = await fetch(api + path, request).then((response) => response.json()).catch(() => ({}));
      if (mine !== this.#asked) return;
      const { chance, chance_interval: interval } = answer;
      const running = answer.status === "running";
      if (running) this.#later(POLL, `/simulations/${answer.id}`);
      if (running && !interval) return;
      const told = interval ? `${running ? "about " : ""}${percent(chance)} (${interval.map(percent).join(" to ")})` : "not known just now";
      this.#text.data = `The party’s chance from here: ${told}`;
    }, delay);
  }
});
