// Draw rows, boundaries and arrows in SVG, for the stepper and the playground.
// A "state" is a list of [w1, w2, b]: one for two classes, and one a class for more.
import { html, svg } from "./dom.js";
import { label } from "./labels.js";

// In the order of plots.COLOURS and plots.MARKERS. The grey is lighter, for dark pages.
const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#777777"];
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M0-1.25L1.15.85H-1.15Z",
  "M-.9-.9H.9V.9H-.9Z",
  "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
  "M0 1.25L1.15-.85H-1.15Z",
  "M-.4-1.1H.4V-.4H1.1V.4H.4V1.1H-.4V.4H-1.1V-.4H-.4Z",
  "M-.55-1.1L0-.55L.55-1.1L1.1-.55L.55 0L1.1.55L.55 1.1L0 .55L-.55 1.1L-1.1.55L-.55 0L-1.1-.55Z",
  "M-1.25 0L.85 1.15V-1.15Z",
  "M1.25 0L-.85 1.15V-1.15Z",
  "M0-1.4L.8 0L0 1.4L-.8 0Z",
];

/** With so many classes, a figure dwells on those that an update concerns. */
export const isCrowded = (run) => run.classes.length > 5;

export const W_INK = "var(--w)";
export const X_INK = "var(--x)";

export const colour = (k) => COLOURS[k % COLOURS.length];

/**
 * A square picture of `view`, which is [[left, right], [bottom, top]]. One that is
 * `beside` another shares that one's vertical axis.
 */
export class Plane {
  constructor(node, view, beside = false) {
    const width = node.getBoundingClientRect().width || 300;
    this.view = view;
    this.beside = beside;
    this.partitions = new WeakMap();
    this.left = beside ? 2 : 42;
    this.top = 6;
    this.size = width - this.left - 2;
    this.small = this.size < 220;
    this.bottom = this.top + this.size;
    node.setAttribute("viewBox", `0 0 ${width} ${this.bottom + 36}`);
    node.classList.toggle("small", this.small);
  }

  /** The playground sets `labels`, so that a class keeps its colour when another is absent. */
  colour(k) {
    return colour(this.labels?.[k] ?? k);
  }

  toScreen([x1, x2]) {
    const [[left, right], [bottom, top]] = this.view;
    return [
      this.left + (this.size * (x1 - left)) / (right - left),
      this.bottom - (this.size * (x2 - bottom)) / (top - bottom),
    ];
  }

  fromScreen([x, y]) {
    const [[left, right], [bottom, top]] = this.view;
    return [
      left + ((right - left) * (x - this.left)) / this.size,
      bottom + ((top - bottom) * (this.bottom - y)) / this.size,
    ];
  }

  get corners() {
    const [[left, right], [bottom, top]] = this.view;
    return [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ];
  }

  path(points) {
    return `M${points.map((point) => this.toScreen(point)).join("L")}`;
  }
}

function ticks([low, high], most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const gap = power * [1, 2, 5, 10].find((size) => (high - low) / (size * power) <= most);
  const first = Math.ceil(low / gap);
  const length = Math.floor(high / gap) - first + 1;
  return Array.from({ length }, (_, k) => Number(((first + k) * gap).toPrecision(12)));
}

/** Ticks that would be too long to fit count from a round number, or in a power of ten. */
function ruler(feature, [low, high], most) {
  const block = 10 ** Math.ceil(Math.log10(high - low));
  const near = Number((Math.round(low / block) * block).toPrecision(15));
  const rulers = [0, Math.floor(Math.log10((high - low) / most))].flatMap((power) =>
    [0, near].map((origin) => {
      const unit = Number(`1e${power}`);
      const values = ticks([(low - origin) / unit, (high - origin) / unit], most);
      let name = origin ? `${feature} ${origin > 0 ? "−" : "+"} ${Math.abs(origin)}` : feature;
      if (origin && power) name = `(${name})`;
      if (power) name += ` ${power > 0 ? "/" : "×"} ${Number(`1e${Math.abs(power)}`)}`;
      return { name, values, at: (value) => origin + value * unit };
    }),
  );
  return rulers.find(({ values }) => values.every((v) => String(v).length <= 4)) ?? rulers.at(-1);
}

export function axes(plane, features) {
  const { left, top, bottom, size, beside } = plane;
  const [across, up] = plane.view.map((range, j) => ruler(features[j], range, plane.small ? 4 : 6));
  const text = (x, y, anchor, value) =>
    svg("text", { x, y, "text-anchor": anchor }, String(value).replace("-", "−"));
  const rule = (value, d) => svg("path", { class: value ? "grid" : "grid zero", d });
  const title = { class: "axis-name", "text-anchor": "middle" };
  return svg(
    "g",
    { class: "axes" },
    across.values.map((value) => {
      const [x] = plane.toScreen([across.at(value), 0]);
      // At the picture's edge, a number would run into the last one of the picture beside it.
      return [
        rule(value, `M${x} ${top}V${bottom}`),
        x > 16 && text(x, bottom + 14, "middle", value),
      ];
    }),
    up.values.map((value) => {
      const [, y] = plane.toScreen([0, up.at(value)]);
      return [rule(value, `M${left} ${y}h${size}`), !beside && text(left - 3, y + 4, "end", value)];
    }),
    svg("rect", { class: "frame", x: left, y: top, width: size, height: size }),
    svg("text", { ...title, x: left + size / 2, y: bottom + 31 }, across.name),
    !beside &&
      svg("text", { ...title, transform: `translate(7 ${top + size / 2})rotate(-90)` }, up.name),
  );
}

/** Keep the part of a convex polygon whose height is 0 or more. Also give the cut's ends. */
export function cutAt(polygon, heights) {
  const kept = [];
  const ends = [];
  polygon.forEach((corner, i) => {
    const [height, previous] = [heights[i], heights.at(i - 1)];
    if (Math.sign(height) * Math.sign(previous) < 0) {
      const along = height / (height - previous);
      ends.push(corner.map((value, j) => value + (polygon.at(i - 1)[j] - value) * along));
      kept.push(ends.at(-1));
    }
    if (height >= 0) kept.push(corner);
    if (height === 0) ends.push(corner);
  });
  return { kept, ends };
}

function cut(polygon, [w1, w2, b]) {
  return cutAt(
    polygon,
    polygon.map(([x1, x2]) => w1 * x1 + w2 * x2 + b),
  );
}

/** Split the view into each class's polygon, and list the edges between them. */
function partition(plane, state) {
  // Several layers of one picture ask, and with many classes the answer is slow to find.
  if (!plane.partitions.has(state)) plane.partitions.set(state, split(plane, state));
  return plane.partitions.get(state);
}

function split(plane, state) {
  const vectors = state.length === 1 ? [[0, 0, 0], ...state] : state;
  // Of classes with equal weights, the first takes the ground.
  const spellings = vectors.map(String);
  const isTwin = spellings.map((spelling, k) => spellings.indexOf(spelling) < k);
  const edges = [];
  const polygons = vectors.map((own, k) => {
    if (isTwin[k]) return [];
    const leads = vectors.map((other) => own.map((value, j) => value - other[j]));
    const clip = (shape, skipped) =>
      leads.reduce((rest, lead, j) => (j === skipped ? rest : cut(rest, lead).kept), shape);
    for (let j = k + 1; j < vectors.length; j++) {
      if (!isTwin[j]) edges.push(cut(clip(plane.corners, j), leads[j]).ends);
    }
    return clip(plane.corners);
  });
  return { polygons, edges: edges.filter((ends) => ends.length === 2) };
}

export function tint(plane, d, k) {
  return svg("path", { class: "region", fill: plane.colour(k), d });
}

export function regions(plane, state) {
  if (!state.flat().some(Boolean)) return [];
  const { polygons } = partition(plane, state);
  return polygons.flatMap((shape, k) => (shape.length ? tint(plane, plane.path(shape), k) : []));
}

/** Draw the boundary. `kind` is "old" or "new". */
export function boundary(plane, state, kind) {
  const d = partition(plane, state).edges.map((ends) => plane.path(ends));
  return svg("path", { class: `boundary ${kind}`, d: d.join("") });
}

/** Say why there is no boundary to see, if there is none. */
export function absence(plane, state) {
  if (partition(plane, state).edges.length) return [];
  const zero = state.every(([w1, w2]) => !w1 && !w2);
  const words = zero ? "no line: w is zero" : "no boundary in view";
  return label(words, [plane.left + plane.size / 2, plane.bottom - 11], { kind: "note" });
}

export function marker(k, [x, y], radius) {
  const transform = `translate(${x} ${y})scale(${radius})`;
  return svg("path", { class: "marker", d: SHAPES[k % SHAPES.length], fill: colour(k), transform });
}

export function markerRadius(plane, nRows) {
  return (nRows <= 12 ? 7 : nRows <= 150 ? 4.2 : 3) * (plane.small ? 0.72 : 1);
}

/** Ring a row, and write `words` beside it. */
export function ring(plane, point, radius, words) {
  const [cx, cy] = plane.toScreen(point);
  const r = radius * 1.3 + 5;
  const half = words.length * (plane.small ? 3.5 : 3.8);
  const x = Math.max(plane.left + half, Math.min(cx, plane.left + plane.size - half));
  const y = cy - r - 18 < plane.top ? cy + r + 10 : cy - r - 9;
  return [
    svg("circle", { class: "ring", cx, cy, r }),
    words && label(words, [x, y], { kind: "tag", subject: [cx, cy, r + 2] }),
  ];
}

/** Draw an arrow between two places on the screen. */
export function arrow([x0, y0], [x1, y1], { kind = "new", name = "", ink = "" } = {}) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (!(length > 0.5)) return [];
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const head = Math.min(9, length);
  const [x, y] = [x1 - head * dx, y1 - head * dy];
  const [sx, sy] = [0.42 * head * dy, -0.42 * head * dx];
  return svg(
    "g",
    { class: `arrow ${kind}`, ...(ink && { style: `color: ${ink}` }) },
    svg("path", { d: `M${x0} ${y0}L${x} ${y}` }),
    svg("path", { class: "head", d: `M${x1} ${y1}L${x + sx} ${y + sy}L${x - sx} ${y - sy}Z` }),
    name && label(name, [x - 14 * dy, y + 14 * dx], { subject: [x, y, 5] }),
  );
}

function middle(points) {
  return [0, 1].map((j) => points.reduce((sum, point) => sum + point[j], 0) / points.length);
}

/** Show which way each weight vector points: from the boundary, or within its region. */
export function directions(plane, state, kind) {
  const { polygons, edges } = partition(plane, state);
  return state.map(([w1, w2], k) => {
    const home = state.length === 1 ? edges[0] : polygons[k];
    if (!home?.length && state.length > 1) return [];
    const start = plane.toScreen(middle(home ?? plane.corners));
    const [dx, dy] = [w1, w2].map((w, j) => w / (plane.view[j][1] - plane.view[j][0]));
    const stretch = (0.16 * plane.size) / Math.hypot(dx, dy);
    const tip = [start[0] + stretch * dx, start[1] - stretch * dy];
    // Slide an arrow that would leave the picture back into it.
    const shift = [plane.left, plane.top].map(
      (edge, j) => Math.max(edge + 14, Math.min(tip[j], edge + plane.size - 14)) - tip[j],
    );
    const [from, to] = [start, tip].map(([x, y]) => [x + shift[0], y + shift[1]]);
    // With several classes, an arrow's colour and its region say whose it is.
    const look = state.length > 1 ? { ink: plane.colour(k) } : { name: "w", ink: W_INK };
    return arrow(from, to, { kind, ...look });
  });
}

export function swatch(...shapes) {
  return svg("svg", { class: "swatch", viewBox: "0 0 24 16", "aria-hidden": true }, shapes);
}

export function classKey(name, k) {
  return html("span", {}, swatch(marker(k, [16, 8], 5)), html("bdi", {}, name));
}

export function lineKey(kind, words) {
  return html("span", {}, swatch(svg("path", { class: `boundary ${kind}`, d: "M0 8H24" })), words);
}

export function arrowKey(words, options) {
  return html("span", {}, swatch(arrow([1, 8], [23, 8], options)), words);
}
