// The <perceptron-stepper> element: each update as two pictures, before and after.
import { arithmetic, ending, heading } from "./arithmetic.js";
import { html, svg } from "./dom.js";
import {
  absence,
  arrow,
  arrowKey,
  axes,
  boundary,
  classKey,
  directions,
  isCrowded,
  lineKey,
  marker,
  markerRadius,
  Plane,
  regions,
  ring,
  W_INK,
  X_INK,
} from "./drawing.js";
import { placeLabels } from "./labels.js";
import { Player } from "./player.js";

const STEP_MS = 2200;
const GLIDE_MS = 500;
const UPDATE = { kind: "update", ink: X_INK };

function extent(points) {
  return [0, 1].map((j) => {
    const values = points.map((point) => point[j]);
    return [Math.min(...values), Math.max(...values)];
  });
}

/** Frame the points, on equal axes unless that would flatten the picture. */
function viewOf(points, padding) {
  const ranges = extent(points);
  const spans = ranges.map(([low, high]) => high - low);
  const widest = Math.max(...spans) || Math.abs(points[0][0]) || 1;
  const equal = spans.every((span) => !span || span * 5 > widest);
  const view = ranges.map(([low, high], j) => {
    const half = (equal ? widest : spans[j]) * (0.5 + padding);
    return [(low + high) / 2 - half, (low + high) / 2 + half];
  });
  return { view, equal };
}

/**
 * Without a bias the boundary turns about the origin, so w is drawn from there with its
 * true length, or with one scale for the whole run. Otherwise this returns nothing.
 */
function arrowScale(run, vectors) {
  if (run.hasBias || run.classes.length > 2) return undefined;
  const longest = (points) => Math.max(...points.map(([x1, x2]) => Math.hypot(x1, x2)));
  const ratio = longest(vectors) / longest(run.rows);
  return ratio > 2 || (ratio > 0 && ratio < 0.25) ? 2 ** -Math.round(Math.log2(ratio)) : 1;
}

class StepperFigure {
  #frame;

  constructor(run) {
    this.run = run;
    const vectors = [run.start, ...run.steps.flatMap((step) => [step.before, step.after])].flat();
    this.scale = arrowScale(run, vectors);
    const tips = this.scale ? [[0, 0], ...vectors.map((w) => this.#tip(w))] : [];
    const padding = run.nRows <= 12 && !this.scale ? 0.4 : 0.14;
    Object.assign(this, viewOf([...run.rows, ...tips], padding));

    this.title = html("p", { class: "title" });
    this.pictures = [0, 1].map(() => svg("svg", { class: "plane", role: "img" }));
    this.working = html("div", { class: "working" });
    this.ending = html("p", { class: "ending" });
    this.speech = html("p", { class: "unseen", role: "status" });
    this.player = new Player((position) => this.#move(position), STEP_MS);
    this.player.reset(Math.max(0, run.steps.length - 1), 0);
    const panels = ["Before", "After"].map((word, k) =>
      html("div", {}, html("p", { class: "panel-name" }, word), this.pictures[k]),
    );
    this.node = html(
      "div",
      { class: "figure stepper", role: "group", "aria-label": `Stepper. ${run.summary}.` },
      this.title,
      html("div", { class: "panels" }, panels),
      this.#key(),
      run.steps.length > 1 && this.player.node,
      this.working,
      this.ending,
      html("p", { class: "small-print" }, this.#smallPrint()),
      this.speech,
    );
    this.node.classList.toggle("crowded", isCrowded(run));
    this.#write(0);
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (width === contentRect.width) return;
      width = contentRect.width;
      requestAnimationFrame(() => {
        for (const isAfter of [0, 1]) this.#draw(isAfter);
      });
    }).observe(this.node);
  }

  #tip([w1, w2]) {
    return [w1 * this.scale, w2 * this.scale];
  }

  #key() {
    const { scale, run } = this;
    const look = run.classes.length === 2 ? { ink: W_INK } : {};
    const length = scale > 1 ? `, ${scale} times as long` : `, at 1/${1 / scale} of its length`;
    return html(
      "p",
      { class: "key" },
      run.classes.map((name, k) => classKey(name, k)),
      lineKey("old", "old boundary"),
      lineKey("new", "new boundary"),
      arrowKey(scale ? `w${scale === 1 ? "" : length}` : "direction of w", look),
      scale && arrowKey("the update", UPDATE),
    );
  }

  #smallPrint() {
    const { steps, rows, nRows, nUpdates, decimals } = this.run;
    const numbers = steps.flatMap((step) => [step.x, step.before, step.after, step.scores]).flat(2);
    const gap = steps.findIndex((step, k) => step.number !== k + 1);
    const [from, to] = [gap + 1, nUpdates - steps.length + gap].map((n) => n.toLocaleString("en"));
    return [
      gap > 0 && `Updates ${from} to ${to} are left out. `,
      rows.length < nRows && `${rows.length} of the ${nRows.toLocaleString("en")} rows are drawn. `,
      !this.run.keepsLast &&
        "These are the plain rule’s weights, from which the model makes its own. ",
      !this.equal && "The axes differ in scale, so angles are not true. ",
      numbers.some((n) => n !== Number(n.toFixed(decimals))) && "Numbers are shown rounded.",
    ];
  }

  #write(position) {
    const { run } = this;
    this.step = run.steps[position];
    this.ending.textContent = position >= run.steps.length - 1 ? ending(run) : "";
    this.title.textContent = this.step ? heading(run, this.step) : "There were no updates";
    const subject = this.step ? `The rows, with row ${this.step.row + 1} ringed,` : "The rows";
    for (const [k, when] of ["before", "after"].entries()) {
      this.pictures[k].setAttribute("aria-label", `${subject} and the boundary ${when}`);
    }
    if (!this.step) return "";
    const { before, after, scores, speech } = arithmetic(run, this.step);
    this.scores = scores;
    this.working.replaceChildren(before, after);
    this.player.describe(this.title.textContent);
    return speech + this.ending.textContent;
  }

  #move(position) {
    const glide = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.speech.textContent = this.#write(position);
    cancelAnimationFrame(this.#frame);
    this.#draw(0);
    const started = performance.now();
    const paint = () => {
      const time = glide ? Math.min(1, (performance.now() - started) / GLIDE_MS) : 1;
      this.#draw(1, time * time * (3 - 2 * time));
      if (time < 1) this.#frame = requestAnimationFrame(paint);
    };
    paint();
  }

  /** Draw one picture, with the new boundary `progress` of its way from the old. */
  #draw(isAfter, progress = 1) {
    const { run, step } = this;
    const { before, after } = step ?? { before: run.start, after: run.start };
    const blend = (k, j) => before[k][j] * (1 - progress) + after[k][j] * progress;
    const moving = after.map((vector, k) => vector.map((_, j) => blend(k, j)));
    const [first, second] = this.pictures.map((picture) => picture.getBoundingClientRect());
    const sideBySide = first.right <= second.left;
    const picture = this.pictures[isAfter];
    const plane = new Plane(picture, this.view, isAfter && sideBySide);
    const state = isAfter ? moving : before;
    const radius = markerRadius(plane, run.rows.length);
    const layers = [
      regions(plane, state),
      axes(plane, run.names),
      boundary(plane, before, "old"),
      isAfter ? boundary(plane, state, "new") : [],
      run.rows.map((row) => marker(row[2], plane.toScreen(row), radius)),
      this.#arrows(plane, state, isAfter),
      step ? ring(plane, step.x, radius, this.#tag(isAfter)) : [],
      absence(plane, isAfter ? after : before),
    ];
    // Labels wait until nothing moves, or they would jump from place to place.
    picture.replaceChildren(svg("g", { class: progress < 1 ? "gliding" : "" }, layers));
    if (progress === 1) placeLabels(picture);
  }

  #tag(isAfter) {
    const { run, step } = this;
    if (run.classes.length > 2) return isAfter ? "" : `predicted ${run.classes[step.prediction]}`;
    return `score ${isAfter ? "now " : ""}${this.scores[isAfter]}`;
  }

  #arrows(plane, state, isAfter) {
    const kind = isAfter ? "new" : "old";
    const concerned = (_, k) =>
      !isCrowded(this.run) || [this.step?.label, this.step?.rival].includes(k);
    if (!this.scale) return directions(plane, state, kind).filter(concerned);
    const ends = [[0, 0], (this.step?.before ?? state)[0], state[0]];
    const [origin, old, now] = ends.map((w) => plane.toScreen(this.#tip(w)));
    return [
      isAfter ? arrow(origin, old, { kind: "old", ink: W_INK }) : [],
      isAfter ? arrow(old, now, UPDATE) : [],
      arrow(origin, now, { kind, name: "w", ink: W_INK }),
    ];
  }
}

export function defineStepper(style) {
  if (customElements.get("perceptron-stepper")) return;
  class StepperElement extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return;
      // JupyterLab would otherwise take the keys for its own commands.
      this.dataset.lmSuppressShortcuts = "true";
      const figure = new StepperFigure(JSON.parse(this.dataset.record));
      this.attachShadow({ mode: "open" }).append(html("style", {}, style), figure.node);
    }
  }
  customElements.define("perceptron-stepper", StepperElement);
}
