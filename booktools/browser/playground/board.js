// The picture of the points, and what a pointer or the keyboard does in it.
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import {
  axes,
  marker,
  markerRadius,
  Plane,
  swatch,
} from "../../../perceptron_lib/stepper/drawing.js";
import { LABELS } from "./settings.js";

const REACH = { touch: 18, mouse: 10, pen: 12 };
const DRAG_FROM = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  /** A label to paint with, or "remove". */
  tool = 0;
  #press;

  constructor(points, say) {
    this.points = points;
    this.say = say;
    this.picture = svg("svg", { class: "plane", "aria-hidden": true });
    // A finger's events go to the element that it first touched, so that one must last.
    this.node = html(
      "div",
      {
        class: "board",
        tabindex: 0,
        role: "application",
        "aria-label": "The points",
        "aria-describedby": "keys",
      },
      this.picture,
    );
    this.tools = this.#toolbox();
    const on = (type, action) => this.node.addEventListener(type, action, { passive: false });
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", () => {
      this.#press = undefined;
    });
    // A finger on a point drags it. Anywhere else it scrolls the page.
    on("touchstart", (event) => this.#press?.onPoint && event.preventDefault());
    on("keydown", (event) => this.#key(event));
    on("focus", () => say(points.description));
  }

  #toolbox() {
    const choices = [...LABELS, "remove"].map((tool) => {
      const name = tool === "remove" ? "Remove" : `Class ${tool}`;
      const radio = html("input", { type: "radio", name: "tool", "aria-label": name });
      radio.checked = tool === this.tool;
      radio.addEventListener("change", () => {
        this.tool = tool;
      });
      const face = tool === "remove" ? name : [swatch(marker(tool, [12, 8], 6)), String(tool)];
      return html("label", {}, radio, html("span", {}, face));
    });
    return html("div", { class: "tools", role: "radiogroup", "aria-label": "Tool" }, choices);
  }

  /** `overlay(plane, radius)` gives what goes under the axes, under the points, and on top. */
  draw([left, bottom, size], overlay) {
    const view = [left, bottom].map((low) => [low, low + size]);
    const plane = new Plane(this.picture, view);
    const { all, current } = this.points;
    const radius = markerRadius(plane, all.length) * 1.2;
    const [ground, lines, notes] = overlay(plane, radius);
    const [x, y] = current ? plane.toScreen(current).map((centre) => centre - radius - 6) : [];
    const side = 2 * radius + 12;
    const layers = [
      ground,
      axes(plane, ["x₁", "x₂"]),
      lines,
      svg(
        "g",
        { class: "points" },
        all.map((point) => marker(point[2], plane.toScreen(point), radius)),
      ),
      notes,
      current && svg("rect", { class: "selection", x, y, width: side, height: side, rx: 4 }),
    ];
    this.picture.replaceChildren(svg("g", {}, layers));
    this.plane = plane;
  }

  #position(event) {
    const box = this.picture.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #pointNear([x, y], pointerType) {
    const gaps = this.points.all.map((point) => {
      const [px, py] = this.plane.toScreen(point);
      return Math.hypot(px - x, py - y);
    });
    const least = Math.min(...gaps);
    return least <= (REACH[pointerType] ?? REACH.mouse) ? gaps.lastIndexOf(least) : -1;
  }

  #down(event) {
    if (event.button || !event.isPrimary) return;
    const from = this.#position(event);
    const index = this.#pointNear(from, event.pointerType);
    this.#press = { from, onPoint: index >= 0, dragged: false, moved: false };
    this.node.setPointerCapture(event.pointerId);
    if (index >= 0) this.points.select(index);
  }

  #drag(event) {
    if (!event.isPrimary) return;
    const [press, at] = [this.#press, this.#position(event)];
    if (!press) {
      this.node.classList.toggle("over-point", this.#pointNear(at, event.pointerType) >= 0);
      return;
    }
    press.dragged ||= Math.hypot(at[0] - press.from[0], at[1] - press.from[1]) > DRAG_FROM;
    if (press.dragged && press.onPoint) {
      const place = this.points.snap(this.plane.fromScreen(at));
      press.moved = this.points.move(place, press.moved) || press.moved;
    }
  }

  #up(event) {
    const [press, { points, plane, tool }] = [this.#press, this];
    if (!event.isPrimary) return;
    this.#press = undefined;
    if (!press || press.dragged) return;
    const place = plane.fromScreen(press.from);
    const inside = place.every(
      (value, j) => value >= plane.view[j][0] && value <= plane.view[j][1],
    );
    if (press.onPoint && tool === "remove") points.remove();
    else if (press.onPoint) points.relabel(tool);
    else if (inside && tool !== "remove") points.add(tool, points.snap(place));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { points } = this;
    const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    const stride = points.grain * (event.shiftKey ? 5 : 1);
    if (arrow)
      points.move(
        arrow.map((way, j) => points.current?.[j] + way * stride),
        event.repeat,
      );
    else if (key === "n" || key === "p") points.select(points.selected + (key === "n" ? 1 : -1));
    else if (LABELS.map(String).includes(key)) points.relabel(Number(key));
    else if (key === "delete" || key === "backspace") points.remove();
    else if (key === "enter") points.add(this.tool === "remove" ? 0 : this.tool);
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.say(points.description);
  }
}
