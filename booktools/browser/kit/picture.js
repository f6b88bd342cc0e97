// One picture of a live figure, and the things in it that the reader can move or tap.
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import { axes, Plane } from "../../../perceptron_lib/stepper/drawing.js";
import { ARROW_KEYS, followPointer, nearest } from "../gestures.js";
import { Pen } from "./pen.js";
import { marked, say } from "./words.js";

/** A plane with no room for axes, in any shape. Both directions have one scale. */
class BarePlane extends Plane {
  constructor(node, view) {
    super(node, view, true);
    const [across, up] = view.map(([low, high]) => high - low);
    [this.left, this.top, this.size] = [0, 0, this.size + 4];
    this.bottom = (this.size * up) / across;
    node.setAttribute("viewBox", `0 0 ${this.size} ${this.bottom}`);
  }

  get unit() {
    return this.size / (this.view[0][1] - this.view[0][0]);
  }

  toScreen([x1, x2]) {
    return [(x1 - this.view[0][0]) * this.unit, (this.view[1][1] - x2) * this.unit];
  }

  fromScreen([x, y]) {
    return [this.view[0][0] + x / this.unit, this.view[1][1] - y / this.unit];
  }
}

/**
 * A place that the reader moves in whole `step`s, no nearer than `inset` to the picture's edge.
 * The keyboard reaches it through `node`.
 */
class Handle {
  constructor(picture, name, at, { step, inset = 0, moved }) {
    Object.assign(this, { picture, at, step, moved });
    this.within = picture.view.map(([low, high]) => [low + inset, high - inset]);
    const words = { "aria-label": name, "aria-roledescription": "point, moved by the arrow keys" };
    this.node = html("div", { class: "handle", role: "slider", tabindex: 0, ...words });
    this.node.addEventListener("keydown", (event) => {
      const way = ARROW_KEYS[event.key];
      if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation(); // The theme turns the page on an arrow key.
      this.moveTo(this.at.map((value, j) => value + way[j] * step * (event.shiftKey ? 4 : 1)));
    });
  }

  snap(place) {
    const { step, within } = this;
    return place.map((value, j) => {
      const [low, high] = [Math.ceil(within[j][0] / step), Math.floor(within[j][1] / step)];
      return step * Math.max(low, Math.min(Math.round(value / step), high)) || 0;
    });
  }

  moveTo(place) {
    const at = this.snap(place);
    if (`${at}` === `${this.at}`) return;
    this.at = at;
    this.moved?.(at);
    this.picture.changed();
  }

  place(plane) {
    const [x, y] = plane.toScreen(this.at);
    this.node.style.translate = `${x}px ${y}px`;
    this.node.setAttribute("aria-valuenow", this.at[0]);
    this.node.setAttribute("aria-valuetext", say`${this.at}`);
  }
}

export class Picture {
  #svg;
  #stage;
  #handles = [];
  #held;
  #cursor;
  #painted;
  #action;
  painting = false;

  /**
   * `view` is [[left, right], [bottom, top]], and `alt` says what is drawn. With two `names` the
   * picture is square and has axes. `width` is the most pixels that it takes, and `least` the
   * fewest, before the next picture goes below it.
   */
  constructor({ view, alt, title, names, width = 400, least = 260 }, changed) {
    Object.assign(this, { view, names, changed });
    this.#svg = svg("svg", {
      class: `plane${names ? "" : " bare"}`,
      role: "img",
      "aria-label": alt,
    });
    this.#stage = html("div", { class: "stage" }, this.#svg);
    const style = `flex-basis: ${least}px; max-width: ${width}px`;
    const heading = title && html("p", { class: "panel-name" }, marked(title));
    this.node = html("div", { class: "picture", style }, heading, this.#stage);
    const placeOf = (pixel) => this.plane.fromScreen(pixel);
    followPointer(this.#stage, {
      grab: (pixel, reach) => {
        if (this.#cursor) return this.painting ? this.#cursor : undefined;
        const places = this.#handles.map(({ at }) => this.plane.toScreen(at));
        return this.#handles[nearest(places, pixel, reach + 6)];
      },
      drag: (handle, pixel, from) => {
        if (handle === this.#cursor) return this.#paint(placeOf(pixel), placeOf(from));
        this.#held = handle;
        handle.moveTo(placeOf(pixel));
      },
      drop: () => (this.#painted = undefined),
      // A tap chooses a handle, and a second puts it down, for those who find dragging hard.
      tap: (pixel, handle) => {
        if (this.#cursor) this.#tap(placeOf(pixel));
        else if (handle) this.#held = handle;
        else this.#held?.moveTo(placeOf(pixel));
      },
    });
  }

  /** Add a point to drag. Read its place from `at`, and draw whatever stands there. */
  handle(name, at, options) {
    const handle = new Handle(this, name, at, options);
    this.#handles.push(handle);
    this.#held ??= handle;
    this.#stage.append(handle.node);
    return handle;
  }

  /**
   * Call `action(place)` on a tap, in whole `step`s. The keyboard moves a cursor, and Enter
   * taps. While `painting` is set, a drag taps all along its way.
   */
  onTap(name, at, options, action) {
    this.#cursor = this.handle(`${name}. Enter taps here`, at, options);
    this.#cursor.node.classList.add("cursor");
    this.#stage.classList.add("tappable");
    this.#action = action;
    this.#cursor.node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#tap(this.#cursor.at);
    });
  }

  #tap(place) {
    this.#cursor.at = this.#cursor.snap(place);
    this.#action(this.#cursor.at, false);
    this.changed();
  }

  /** A quick stroke skips over places, so fill in from where the last move ended. */
  #paint(to, start) {
    const from = this.#painted ?? start;
    const stops = Math.ceil((2 * Math.hypot(to[0] - from[0], to[1] - from[1])) / this.#cursor.step);
    for (let k = 0; k <= stops; k++) {
      const place = from.map((value, j) => value + ((to[j] - value) * k) / (stops || 1));
      this.#action(this.#cursor.snap(place), true);
    }
    this.#painted = to;
    this.changed();
  }

  /** Draw afresh. `layers(pen)` returns the shapes, from the back to the front. */
  draw(layers) {
    const plane = new (this.names ? Plane : BarePlane)(this.#svg, this.view);
    this.plane = plane;
    this.#svg.replaceChildren(
      svg("g", {}, this.names && axes(plane, this.names), layers(new Pen(plane))),
    );
    for (const handle of this.#handles) handle.place(plane);
  }
}
