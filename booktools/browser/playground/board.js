// The picture of the points, and what a pointer or the keyboard does in it.
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import {
  axes,
  marker,
  markerRadius,
  Plane,
  swatch,
} from "../../../perceptron_lib/stepper/drawing.js";
import { ARROW_KEYS, followPointer, nearest } from "../gestures.js";
import { LABELS } from "./settings.js";
import { holds } from "./view.js";

export class Board {
  /** A label to paint with, or "remove". */
  tool = 0;

  constructor(points, say) {
    this.points = points;
    this.say = say;
    this.picture = svg("svg", { class: "plane", "aria-hidden": true });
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
    followPointer(this.node, {
      grab: (place, reach) => this.#grab(place, reach),
      drag: (held, place, from) => this.#drag(held, place, from),
      tap: (place, held) => this.#tap(place, held),
    });
    this.node.addEventListener("keydown", (event) => this.#key(event));
    this.node.addEventListener("focus", () => say(points.description));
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
    return html(
      "div",
      { class: "options tools", role: "radiogroup", "aria-label": "Tool" },
      choices,
    );
  }

  /** `overlay(plane, radius)` gives what goes under the axes, under the points, and on top. */
  draw(view, overlay) {
    const ranges = view.slice(0, 2).map((low) => [low, low + view[2]]);
    const plane = new Plane(this.picture, ranges);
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
    Object.assign(this, { view, plane, radius });
  }

  #grab(place, reach) {
    const places = this.points.all.map((point) => this.plane.toScreen(point));
    // Among many small points a full reach would leave a finger nowhere to scroll from.
    const index = nearest(places, place, Math.min(reach, 3 * this.radius));
    return index === undefined ? undefined : { index, at: places[index], moved: false };
  }

  #drag(held, place, from) {
    const { points, plane } = this;
    points.selected = held.index;
    const to = plane.fromScreen(held.at.map((value, j) => value + place[j] - from[j]));
    held.moved = points.move(points.snap(to), held.moved) || held.moved;
  }

  /** Only a tap on a marker itself relabels it, so that a point can be added beside another. */
  #tap(place, held) {
    const { points, plane, tool } = this;
    const onMarker = held && nearest([held.at], place, this.radius + 2) === 0;
    if (tool === "remove" ? held : onMarker) {
      points.select(held.index);
      if (tool === "remove") points.remove();
      else points.relabel(tool);
    } else if (tool !== "remove" && holds(this.view, plane.fromScreen(place))) {
      points.add(tool, plane.fromScreen(place));
    }
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { points } = this;
    const [key, arrow] = [event.key.toLowerCase(), ARROW_KEYS[event.key]];
    const steps = arrow?.map((way) => way * (event.shiftKey ? 5 : 1));
    if (arrow) points.nudge(steps, event.repeat);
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
