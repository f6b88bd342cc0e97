// Editing the points: what each edit does, and the form that makes them with exact numbers.
import { button, html } from "../../../perceptron_lib/stepper/dom.js";
import { field, LABELS, MAX_POINTS, menu } from "./settings.js";

/** The edits. `app` has the state, and `change`, `draw` and `warn` to call. */
export class Points {
  selected = 0;

  constructor(app) {
    this.app = app;
  }

  get all() {
    return this.app.state.points;
  }

  get current() {
    return this.all[this.selected];
  }

  /** The spacing to which pointers and arrow keys move a point. */
  get grain() {
    return this.app.state.view[2] > 4 ? 0.1 : 0.05;
  }

  get description() {
    if (!this.current) return "There are no points.";
    const [x1, x2, label] = this.current;
    return `Point ${this.selected + 1} of ${this.all.length}, at (${x1}, ${x2}), label ${label}.`;
  }

  #inView(place) {
    const { view } = this.app.state;
    return place.map((value, j) =>
      Math.max(view[j], Math.min(Number(value.toPrecision(12)), view[j] + view[2])),
    );
  }

  snap(place) {
    return place.map((value) => Math.round(value / this.grain) * this.grain);
  }

  select(index) {
    this.selected = (index + this.all.length) % this.all.length || 0;
    this.app.draw();
  }

  /** Add a point: at `place`, or else in the middle of the view. */
  add(label, place) {
    if (this.all.length >= MAX_POINTS) {
      return this.app.warn(`The playground holds up to ${MAX_POINTS} points. Remove one first.`);
    }
    const [left, bottom, size] = this.app.state.view;
    const at = this.#inView(place ?? [left + size / 2, bottom + size / 2]);
    this.selected = this.all.length;
    this.app.change({ points: [...this.all, [...at, label]] });
  }

  #replace(point, continuing) {
    if (`${point}` === `${this.current}`) return false;
    this.app.change({ points: this.all.with(this.selected, point) }, continuing);
    return true;
  }

  /** Say whether the point moved. A move that is `continuing` is undone with the last. */
  move(place, continuing = false) {
    return this.current && this.#replace([...this.#inView(place), this.current[2]], continuing);
  }

  relabel(label) {
    if (this.current) this.#replace(this.current.with(2, label));
  }

  remove() {
    if (this.current) this.app.change({ points: this.all.toSpliced(this.selected, 1) });
  }
}

export function pointForm(points) {
  const input = (attributes, action) => {
    const node = html("input", { type: "number", ...attributes });
    node.addEventListener("change", () => {
      if (Number.isFinite(node.valueAsNumber)) action(node.valueAsNumber);
      show();
    });
    return node;
  };
  const index = input({ min: 1 }, (n) =>
    points.select(Math.max(1, Math.min(Math.round(n), points.all.length)) - 1),
  );
  const coordinates = [0, 1].map((j) =>
    input({ step: "any" }, (value) => points.move(points.current.slice(0, 2).with(j, value))),
  );
  const label = menu(
    LABELS.map((k) => [k, String(k)]),
    (k) => points.relabel(k),
  );
  const remove = button("Remove this point", () => points.remove());
  const node = html(
    "details",
    { class: "exact" },
    html("summary", {}, "Edit the points with numbers or keys"),
    html(
      "div",
      { class: "point-fields" },
      field("Point", index),
      field("x₁", coordinates[0]),
      field("x₂", coordinates[1]),
      field("Label", label),
    ),
    html(
      "div",
      { class: "row" },
      button("Add a point", () => points.add(points.current?.[2] ?? 0)),
      remove,
    ),
    html(
      "p",
      { class: "small-print", id: "keys" },
      "In the picture, N and P choose the next and the previous point, and the arrow keys move " +
        "it, further with Shift. 0, 1 and 2 relabel it, Delete removes it, and Enter adds one.",
    ),
  );
  const values = () => points.current && [points.selected + 1, ...points.current];
  let shown;
  function show() {
    shown = `${values()}`;
    [index, ...coordinates, label].forEach((control, k) => {
      control.disabled = !points.current;
      control.value = values()?.[k] ?? "";
    });
    remove.setAttribute("aria-disabled", !points.current);
  }
  // A redraw must not wipe out a number that is half typed.
  return { node, show: () => shown !== `${values()}` && show() };
}
