// Shapes and phrases for a live figure. Places are in the picture's own units.
// A `look` is a list of the classes in kit.css, such as "w dashed".
import { numeral } from "../../../perceptron_lib/stepper/arithmetic.js";
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import { arrow, marker, swatch } from "../../../perceptron_lib/stepper/drawing.js";

export { boundary, colour, regions } from "../../../perceptron_lib/stepper/drawing.js";
export { numeral };

export const ORIGIN = [0, 0];
export const square = (low, high) => [0, 1].map(() => [low, high]);
export const plus = (a, b) => a.map((value, j) => value + b[j]);
export const times = (amount, a) => a.map((value) => amount * value);
export const between = (a, b, share) => plus(times(1 - share, a), times(share, b));
export const onCircle = (angle, radius = 1) => [radius * Math.cos(angle), radius * Math.sin(angle)];
export const range = (length) => [...Array(length).keys()];

export function line(plane, places, look = "") {
  return svg("path", { class: `line ${look}`, d: plane.path(places) });
}

/** Fill a polygon. `ink` is a colour, for what has no look of its own. */
export function area(plane, places, look = "", ink = "") {
  if (!places.length) return [];
  const style = ink && `color: ${ink}`;
  return svg("path", { class: `area ${look}`, style, d: `${plane.path(places)}Z` });
}

/** A circle whose `radius` is in pixels. */
export function circle(plane, place, radius, look = "") {
  const [cx, cy] = plane.toScreen(place);
  return svg("circle", { class: `line ${look}`, cx, cy, r: radius });
}

/** Write centred on a place, or so many pixels right of it and above it. */
export function label(plane, place, words, look = "", [right, up] = [0, 0]) {
  const [x, y] = plane.toScreen(place);
  return svg("text", { class: `label ${look}`, x: x + right, y: y - up }, words);
}

/** An arrow, with its name beyond its tip. */
export function vector(plane, from, to, look = "", name = "") {
  const way = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return svg(
    "g",
    { class: look },
    arrow(plane.toScreen(from), plane.toScreen(to)),
    name && label(plane, to, name, `bold ${look}`, onCircle(way, 24)),
  );
}

/** Draw rows, each of which is [x1, x2, class]. */
export function rows(plane, points, radius = points.length > 12 ? 4.6 : 7) {
  return points.map((point) => marker(point[2], plane.toScreen(point), radius));
}

export function star(plane, place) {
  const [x, y] = plane.toScreen(place);
  const tips = range(10).map((k) => onCircle(((k - 2.5) * Math.PI) / 5, k % 2 ? 5 : 12));
  return svg("path", { class: "star", d: `M${tips.map((tip) => plus([x, y], tip)).join("L")}Z` });
}

/** Faint axes through the origin, for a picture that has none of its own. */
export function cross(plane, [across, up]) {
  const [[left, right], [bottom, top]] = plane.view;
  return [
    line(
      plane,
      [
        [left, 0],
        [right, 0],
      ],
      "faint",
    ),
    line(
      plane,
      [
        [0, bottom],
        [0, top],
      ],
      "faint",
    ),
    label(plane, [right, 0], across, "quiet", [-12, -11]),
    label(plane, [0, top], up, "quiet", [13, -11]),
  ];
}

/** Fill a grid of unit cells, `columns` wide, from the top left. `paint` gives a cell's colour. */
export function cells(plane, values, columns, paint) {
  const side = plane.unit;
  return values.map((value, k) => {
    const [x, y] = [side * (k % columns), side * Math.floor(k / columns)];
    const style = `fill: ${paint(value, k)}`;
    return svg("rect", { class: "cell", x, y, width: side, height: side, style });
  });
}

export const shade = (ink, share) =>
  `color-mix(in srgb, ${ink} ${Math.round(100 * share)}%, var(--surface))`;

// Phrases. A figure's words are a list of strings and of these.

export const asW = (words) => html("b", { class: "w" }, words);
export const asX = (words) => html("b", { class: "x" }, words);
export const bold = (words) => html("b", {}, words);
export const pair = (values) => `(${values.map((value) => numeral(value)).join(", ")})`;
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const withMarker = (k, words) => [swatch(marker(k, [14, 8], 5.5)), words];
