// Editing the points: what each edit does, and the form that makes them with exact numbers.
import { button, html } from "../../../perceptron_lib/stepper/dom.js";
import { field, LABELS, MAX_POINTS, menu } from "./settings.js";
import { DECIMALS, grainOf, MAX_COORDINATE, tidy } from "./view.js";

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

  get grain() {
    return grainOf(this.app.state.view);
  }

  get description() {
    if (!this.current) return "There are no points.";
    const [x1, x2, label] = this.current;
    return `Point ${this.selected + 1} of ${this.all.length}, at (${x1}, ${x2}), label ${label}.`;
  }

  /** Return the nearest place on the grid that lies in the view. */
  snap(place) {
    const [{ grain }, { view }] = [this, this.app.state];
    return place.map((value, j) => {
      const low = Math.ceil(Math.max(view[j], -MAX_COORDINATE) / grain);
      const high = Math.floor(Math.min(view[j] + view[2], MAX_COORDINATE) / grain);
      return tidy(grain * Math.max(low, Math.min(Math.round(value / grain), high)));
    });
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
    const at = this.snap(place ?? [left + size / 2, bottom + size / 2]);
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
    return this.current && this.#replace([...place, this.current[2]], continuing);
  }

  /** Move the point by so many steps of the grid, along each axis. */
  nudge(steps, continuing) {
    const place = steps.map((n, j) =>
      n ? tidy(this.current?.[j] + n * this.grain) : this.current?.[j],
    );
    if (!place.some((value) => Math.abs(value) > MAX_COORDINATE)) this.move(place, continuing);
  }

  relabel(label) {
    if (this.current) this.#replace(this.current.with(2, label));
  }

  remove() {
    if (this.current) this.app.change({ points: this.all.toSpliced(this.selected, 1) });
  }
}

/** Say why a typed coordinate cannot be held, if it cannot. */
function faultOf(value) {
  if (Number.isNaN(value)) return "it must be a number, such as −1.25";
  if (Math.abs(value) > MAX_COORDINATE) {
    return `the playground holds numbers from −${MAX_COORDINATE} to ${MAX_COORDINATE}`;
  }
  return value !== tidy(value) && `the playground holds up to ${DECIMALS} decimal places`;
}

export function pointForm(points) {
  const refusal = html("p", { class: "warning", role: "alert" });
  const input = (name, attributes, findFault, action) => {
    const node = html("input", { type: "number", ...attributes });
    node.addEventListener("change", () => {
      const [typed, fault] = [node.value || "that", findFault(node.valueAsNumber)];
      if (!fault) action(node.valueAsNumber);
      show();
      if (fault) refusal.textContent = `${name} cannot be ${typed}: ${fault}. Nothing has changed.`;
    });
    return node;
  };
  const index = input(
    "The point’s number",
    { min: 1 },
    (n) => !points.all[n - 1] && `the points run from 1 to ${points.all.length}`,
    (n) => points.select(n - 1),
  );
  const coordinates = ["x₁", "x₂"].map((name, j) =>
    input(name, { step: "any" }, faultOf, (value) =>
      points.move(points.current.slice(0, 2).with(j, value)),
    ),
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
      field(html("span", { class: "x" }, "x₁"), coordinates[0]),
      field(html("span", { class: "x" }, "x₂"), coordinates[1]),
      field("Label", label),
    ),
    html(
      "div",
      { class: "row" },
      button("Add a point", () => points.add(points.current?.[2] ?? 0)),
      remove,
    ),
    refusal,
    html(
      "p",
      { class: "small-print", id: "keys" },
      "To type a point, add one and then change its numbers. " +
        "In the picture, N and P choose the next and the previous point, and the arrow keys move " +
        "it, further with Shift. 0, 1 and 2 relabel it, Delete removes it, and Enter adds one.",
    ),
  );
  const values = () => points.current && [points.selected + 1, ...points.current];
  let shown;
  function show() {
    shown = `${values()}`;
    refusal.textContent = "";
    [index, ...coordinates, label].forEach((control, k) => {
      control.disabled = !points.current;
      control.value = values()?.[k] ?? "";
    });
    remove.setAttribute("aria-disabled", !points.current);
  }
  // A redraw must not wipe out a number that is half typed.
  return { node, show: () => shown !== `${values()}` && show() };
}
