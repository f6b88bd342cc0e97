// Show what Python sent back: over the points, as weights, and as a chart.
import { arithmetic, numeral } from "../../../perceptron_lib/stepper/arithmetic.js";
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import {
  absence,
  arrowKey,
  boundary,
  directions,
  lineKey,
  regions,
  ring,
  swatch,
  tint,
  W_INK,
} from "../../../perceptron_lib/stepper/drawing.js";
import { traced } from "./ground.js";

const symbolW = () => html("strong", { class: "w" }, "w");

function straight(plane, state, old, tieClass) {
  // With no weights at all, every place is a tie, and goes to the class that wins ties.
  const ground = state.flat().some(Boolean)
    ? regions(plane, state)
    : tint(plane, plane.path(plane.corners), tieClass);
  return [
    ground,
    [old && boundary(plane, old, "old"), boundary(plane, state, "new")],
    [directions(plane, state, "new"), absence(plane, state)],
  ];
}

/** Return the layers for a board: of one `step`, or else of the finished model. */
export function overlay(plane, radius, points, result, step) {
  if (!result) return [];
  plane.labels = result.labels;
  if (step) {
    const [ground, lines, notes] = straight(plane, step.after, step.before, result.tieClass);
    const words =
      step.scores.length === 1
        ? `score was ${arithmetic(result.replay, step).scores[0]}`
        : `was predicted ${result.labels[step.prediction]}`;
    return [ground, lines, [notes, ring(plane, step.x, radius, words)]];
  }
  const [ground, lines, notes] = result.weights
    ? straight(plane, result.weights, result.last, result.tieClass)
    : traced(plane, result.ground);
  // While a new result is awaited, the old one's rings go with the points if they can.
  const rows = points.length === result.state.points.length ? result.wrong : [];
  const wrong = rows.map((row) => {
    const [cx, cy] = plane.toScreen(points[row]);
    return svg("circle", { class: "wrong", cx, cy, r: radius * 1.3 + 2 });
  });
  return [ground, lines, [wrong, notes]];
}

export function key(result, step) {
  if (!result) return [];
  const arrow = (step || result.weights) && arrowKey(["direction of ", symbolW()], { ink: W_INK });
  if (step) return [lineKey("old", "old boundary"), lineKey("new", "new boundary"), arrow];
  const circle = swatch(svg("circle", { class: "wrong", cx: 16, cy: 8, r: 6 }));
  return [
    lineKey("new", "boundary"),
    result.last && lineKey("old", "plain rule’s"),
    arrow,
    result.wrong.length > 0 && html("span", {}, circle, "wrong"),
  ].filter(Boolean);
}

export function weights(result) {
  return (result?.weights ?? []).map(([w1, w2, b], k, all) => {
    const owner = () => all.length > 1 && html("sub", {}, String(result.labels[k]));
    const show = (value) => numeral(value, result.decimals);
    const is = (...values) =>
      values.every((value) => Number(show(value).replaceAll("−", "-")) === value) ? "=" : "≈";
    const bias = result.replay.hasBias && [",  b", owner(), ` ${is(b)} ${show(b)}`];
    const pair = ` ${is(w1, w2)} (${show(w1)}, ${show(w2)})`;
    return html("div", { class: "formula" }, symbolW(), owner(), pair, bias);
  });
}

/** Draw a bar for each iteration's updates, and pick out the iteration `current`. */
export function chart(node, counts, current) {
  const [width, left, top, bottom] = [node.getBoundingClientRect().width || 300, 30, 24, 104];
  const most = Math.max(1, ...counts);
  const pitch = Math.min(28, (width - left - 6) / counts.length);
  const gap = pitch > 4 ? pitch * 0.2 : 0;
  const bar = (n, k) =>
    `M${left + k * pitch + gap} ${bottom}v${((top - bottom) * n) / most}h${pitch - gap}V${bottom}Z`;
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, String(words));
  const tick = (n) =>
    text(Math.min(left + (n - 0.5) * pitch + gap / 2, width - 14), bottom + 14, "middle", n);
  const listed =
    counts.length > 20 ? `${counts.slice(0, 20).join(", ")} and so on` : counts.join(", ");
  node.setAttribute("viewBox", `0 0 ${width} ${bottom + 32}`);
  node.setAttribute("aria-label", `Updates in each iteration: ${listed || "none yet"}`);
  const parts = [
    svg("text", { class: "axis-name", x: 0, y: 12 }, "Updates in each iteration"),
    svg("path", { class: "bars", d: counts.map(bar).join("") }),
    current && svg("path", { class: "bars current", d: bar(counts[current - 1], current - 1) }),
    svg("path", { class: "frame", d: `M${left} ${top}V${bottom}H${width}` }),
    counts.length > 0 && [text(left - 5, top + 4, "end", most), tick(1), tick(counts.length)],
    text(left - 5, bottom + 3, "end", 0),
    text((left + width) / 2, bottom + 28, "middle", "iteration"),
  ];
  node.replaceChildren(svg("g", {}, parts));
}
