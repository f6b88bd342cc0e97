// Shade the plane by a score that is not straight, as a map shades the land by its height.
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import { cutAt, tint } from "../../../perceptron_lib/stepper/drawing.js";
import { spaced } from "./maths.js";

/** Trace the ground that lies above 0. `heights[i][j]` is i steps across and j steps up. */
function above(plane, heights) {
  const cells = heights.length - 1;
  const [[left], [bottom]] = plane.view;
  const side = (plane.view[0][1] - left) / cells;
  const path = (nodes) => plane.path(nodes.map(([i, j]) => [left + i * side, bottom + j * side]));
  const box = (i, from, to) => [
    [i, from],
    [i + 1, from],
    [i + 1, to],
    [i, to],
  ];
  let [ground, shore] = ["", ""];
  for (let i = 0; i < cells; i++) {
    const [near, far] = [heights[i], heights[i + 1]];
    let from = 0; // Whole cells are joined into one strip.
    for (let j = 0; j < cells; j++) {
      if (Math.min(near[j], far[j], far[j + 1], near[j + 1]) > 0) continue;
      if (from < j) ground += path(box(i, from, j));
      from = j + 1;
      if (Math.max(near[j], far[j], far[j + 1], near[j + 1]) <= 0) continue;
      const { kept, ends } = cutAt(box(i, j, j + 1), [near[j], far[j], far[j + 1], near[j + 1]]);
      ground += path(kept);
      for (let e = 1; e < ends.length; e += 2) shore += path([ends[e - 1], ends[e]]);
    }
    if (from < cells) ground += path(box(i, from, cells));
  }
  return { ground, shore };
}

/**
 * Tint each side of the boundary, and once more beyond each of the `levels`, which are shares
 * of the largest score. The view must be square.
 */
export function contour(plane, score, cells, levels) {
  const [across, up] = plane.view.map(([low, high]) => spaced(low, high, cells));
  const scores = across.map((x1) => up.map((x2) => score([x1, x2])));
  const most = Math.max(...scores.flat().map(Math.abs));
  const bands = [-1, 1].map((side) =>
    [0, ...levels].map((level) =>
      above(
        plane,
        scores.map((line) => line.map((value) => side * value - level * most)),
      ),
    ),
  );
  return [
    bands.map((own, k) => own.map(({ ground }) => tint(plane, ground, k))),
    svg("path", { class: "boundary new", d: bands[1][0].shore }),
  ];
}
