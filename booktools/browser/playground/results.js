// Show what Python sent back: over the points, in words, and as a chart.
import { numeral } from "../../../perceptron_lib/stepper/arithmetic.js";
import { html, svg } from "../../../perceptron_lib/stepper/dom.js";
import {
  absence,
  arrowKey,
  boundary,
  cutAt,
  directions,
  lineKey,
  regions,
  ring,
  swatch,
  tint,
} from "../../../perceptron_lib/stepper/drawing.js";

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Trace each class's ground through a grid of how far it leads the others. */
function curved(plane, leads) {
  const cells = leads.length - 1;
  const place = (node) =>
    plane.view.map(([low, high], j) => low + ((high - low) * node[j]) / cells);
  const path = (nodes) => plane.path(nodes.map(place));
  const box = (i, from, to) => [
    [i, from],
    [i + 1, from],
    [i + 1, to],
    [i, to],
  ];
  let edges = "";
  const ground = leads[0][0].map((_, k) => {
    let d = "";
    for (let i = 0; i < cells; i++) {
      let from = 0; // Whole cells are joined into one strip.
      for (let j = 0; j < cells; j++) {
        const corners = box(i, j, j + 1);
        const heights = corners.map(([a, b]) => leads[a][b][k]);
        if (heights.every((height) => height > 0)) continue;
        if (from < j) d += path(box(i, from, j));
        from = j + 1;
        if (!heights.some((height) => height > 0)) continue;
        const { kept, ends } = cutAt(corners, heights);
        d += path(kept);
        for (let e = 1; e < ends.length; e += 2) edges += path([ends[e - 1], ends[e]]);
      }
      if (from < cells) d += path(box(i, from, cells));
    }
    return tint(plane, d, k);
  });
  return [ground, svg("path", { class: "boundary new", d: edges })];
}

function straight(plane, state, old) {
  return [
    regions(plane, state),
    [old && boundary(plane, old, "old"), boundary(plane, state, "new")],
    [directions(plane, state, "new"), absence(plane, state)],
  ];
}

/** Return the layers for a board: of one `step`, or else of the finished model. */
export function overlay(plane, radius, result, step) {
  if (!result) return [];
  plane.labels = result.labels;
  if (step) {
    const [ground, lines, notes] = straight(plane, step.after, step.before);
    const words =
      step.scores.length === 1
        ? `score was ${numeral(step.scores[0], result.replay.decimals)}`
        : `was predicted ${result.labels[step.prediction]}`;
    return [ground, lines, [notes, ring(plane, step.x, radius, words)]];
  }
  const [ground, lines, notes] = result.weights
    ? straight(plane, result.weights, result.last)
    : curved(plane, result.leads);
  const wrong = result.wrong.map((row) => {
    const [cx, cy] = plane.toScreen(result.points[row]);
    return svg("circle", { class: "wrong", cx, cy, r: radius * 1.3 + 2 });
  });
  return [ground, lines, [wrong, notes]];
}

export function key(result, step) {
  if (!result) return [];
  const arrow = (step || result.weights) && arrowKey("direction of w");
  if (step) return [lineKey("old", "old boundary"), lineKey("new", "new boundary"), arrow];
  const circle = swatch(svg("circle", { class: "wrong", cx: 16, cy: 8, r: 6 }));
  return [
    lineKey("new", "boundary"),
    result.last && lineKey("old", "plain rule’s"),
    arrow,
    result.wrong.length > 0 && html("span", {}, circle, "wrong"),
  ].filter(Boolean);
}

export function summary({ converged, nUpdates, nIterations, wrong, points }) {
  const work = `${count(nUpdates, "update")} in ${count(nIterations, "iteration")}`;
  const errors = wrong.length
    ? `${wrong.length} of the ${points.length} points ${wrong.length === 1 ? "is" : "are"} wrong.`
    : "Every point is right.";
  return [
    html("b", { class: converged ? "good" : "bad" }, converged ? "Converged" : "Not converged"),
    ` after ${work}. `,
    html("span", { class: "errors" }, errors),
  ];
}

export function weights(result) {
  return (result?.weights ?? []).map(([w1, w2, b], k, all) => {
    const owner = () => all.length > 1 && html("sub", {}, String(result.labels[k]));
    const show = (value) => numeral(value, result.replay.decimals);
    const bias = result.replay.hasBias && [",  b", owner(), ` = ${show(b)}`];
    return html("div", { class: "formula" }, "w", owner(), ` = (${show(w1)}, ${show(w2)})`, bias);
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
