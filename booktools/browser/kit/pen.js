// The shapes of a live figure. Places are in the picture's own units, and sizes in pixels.
// A `look` is a list of the classes in kit.css, such as "w dashed" or "class-1".
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import {
  arrow,
  boundary,
  colour,
  marker,
  regions,
} from "../../../perceptron_lib/stepper/drawing.js";
import { contour } from "./contour.js";
import { onCircle, range } from "./maths.js";

/** Each method returns a shape. The stepper's own drawing does the work where it can. */
export class Pen {
  constructor(plane) {
    this.plane = plane;
    /** How many pixels make one of the picture's units. */
    this.unit = plane.size / (plane.view[0][1] - plane.view[0][0]);
  }

  #shape(tag, kind, look, attributes, ...children) {
    const k = look.match(/class-(\d)/)?.[1];
    const style = k && { style: `color: ${colour(Number(k))}` };
    return svg(tag, { class: `${kind} ${look}`, ...style, ...attributes }, children);
  }

  line(look, ...places) {
    return places.length > 0 && this.#shape("path", "line", look, { d: this.plane.path(places) });
  }

  area(look, ...places) {
    const d = `${this.plane.path(places)}Z`;
    return places.length > 0 && this.#shape("path", "area", look, { d });
  }

  box(look, left, right, bottom, top) {
    return this.area(look, [left, bottom], [right, bottom], [right, top], [left, top]);
  }

  circle(look, place, radius) {
    const [cx, cy] = this.plane.toScreen(place);
    return this.#shape("circle", "line", look, { cx, cy, r: radius });
  }

  /** Write centred on a place, or so many pixels right of it and above it. */
  text(look, place, words, right = 0, up = 0) {
    const [x, y] = this.plane.toScreen(place);
    return this.#shape("text", "writing", look, { x: x + right, y: y - up }, words);
  }

  /** An arrow, with its name beyond its tip. */
  arrow(look, from, to, name) {
    const beyond = onCircle(Math.atan2(to[1] - from[1], to[0] - from[0]), 25);
    const ends = [from, to].map((place) => this.plane.toScreen(place));
    const title = name && this.text("name", to, name, ...beyond);
    return this.#shape("g", "", look, {}, arrow(...ends), title);
  }

  /** Mark points, each of which is [x1, x2, class]. */
  points(points, radius = Math.min(points.length > 12 ? 4.6 : 7, this.plane.size / 34)) {
    return points.map((point) => marker(point[2], this.plane.toScreen(point), radius));
  }

  /** A `state` is [[w1, w2, b]] for two classes, and has one such list a class for more. */
  regions(state) {
    return [regions(this.plane, state), this.boundary(state)];
  }

  boundary(state, kind = "new") {
    return boundary(this.plane, state, kind);
  }

  /** Like `regions`, for any function `score(place)`. See contour.js. */
  landscape(score, cells, levels = []) {
    return contour(this.plane, score, cells, levels);
  }

  /** Draw what hulls.py found: both hulls, and the witness if there is one. */
  evidence({ hulls, witness }) {
    const band = (corners, k) => [
      this.area(`class-${k}`, ...corners),
      this.line(`class-${k}`, ...corners, ...corners.slice(0, 1)),
    ];
    const tips = range(10).map((k) => onCircle(((k + 2.5) * Math.PI) / 5, k % 2 ? 5 : 12));
    const star = witness && tips.map((tip) => tip.map((v, j) => witness[j] + v / this.unit));
    return { bands: hulls.map(band), star: star && this.area("star", ...star) };
  }

  /**
   * Fill a grid of unit cells, `columns` wide, from the top left of the view. Each has a look, or
   * is empty. Cells that look alike are one shape, since there may be hundreds.
   */
  cells(looks, columns) {
    const [side, paths] = [this.unit, new Map()];
    looks.forEach((look, k) => {
      const [x, y] = [side * (k % columns), side * Math.floor(k / columns)];
      paths.set(
        look || "empty",
        `${paths.get(look || "empty") ?? ""}M${x} ${y}h${side}v${side}h${-side}Z`,
      );
    });
    return [...paths].map(([look, d]) => this.#shape("path", "cell", look, { d }));
  }
}
