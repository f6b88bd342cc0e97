// Back, play, forward and a slider, over the positions 0 to `last`.
import { button, html, rangeInput, svg } from "./dom.js";

const ICONS = {
  Back: "M13 3L5 8L13 13ZM2 3h2v10H2Z",
  Forward: "M3 3L11 8L3 13ZM12 3h2v10h-2Z",
  Play: "M4 2L14 8L4 14Z",
  Pause: "M3 2h4v12H3ZM9 2h4v12H9Z",
};

function face(name) {
  const icon = svg(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
  return [icon, html("span", {}, name)];
}

export class Player {
  #timer;

  /** `show(position)` is called at each move. Playing moves once in `pause` ms. */
  constructor(show, pause) {
    this.show = show;
    this.pause = pause;
    this.back = button(face("Back"), () => this.#jump(this.position - 1));
    this.play = button(face("Play"), () => (this.#timer ? this.stop() : this.#start()));
    this.forward = button(face("Forward"), () => this.#jump(this.position + 1));
    this.slider = rangeInput({ min: 0, value: 0, "aria-label": "Update" });
    this.slider.addEventListener("input", () => this.#jump(this.position));
    const parts = [this.back, this.play, this.forward, this.slider];
    this.node = html("div", { class: "player" }, parts);
    this.node.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.#jump(this.position + move);
    });
  }

  get position() {
    return this.slider.valueAsNumber;
  }

  /** Begin again with a new range, without calling `show`. */
  reset(last, position) {
    this.stop();
    this.last = this.slider.max = last;
    this.slider.disabled = this.play.disabled = last === 0;
    this.#mark(position);
  }

  describe(words) {
    this.slider.setAttribute("aria-valuetext", words);
  }

  stop() {
    if (!this.#timer) return;
    this.#timer = clearInterval(this.#timer);
    this.play.replaceChildren(...face("Play"));
  }

  #mark(position) {
    this.slider.value = position;
    // Not `disabled`, which would take the keyboard's focus away at either end.
    this.back.setAttribute("aria-disabled", position === 0);
    this.forward.setAttribute("aria-disabled", position === this.last);
  }

  #go(position) {
    this.#mark(position);
    this.show(position);
  }

  #jump(position) {
    this.stop();
    if (position >= 0 && position <= this.last) this.#go(position);
  }

  #start() {
    const advance = () => {
      this.#go(this.position === this.last ? 0 : this.position + 1);
      if (this.position === this.last || !this.node.isConnected) this.stop();
    };
    this.#timer = setInterval(advance, this.pause);
    this.play.replaceChildren(...face("Pause"));
    advance();
  }
}
