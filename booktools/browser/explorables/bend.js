// Chapter 12: two hidden units bend the plane, until a straight line can part XOR.

import { contour } from "../kit/contour.js";
import {
  bold,
  boundary,
  count,
  cross,
  line,
  numeral,
  range,
  regions,
  rows,
  square,
} from "../kit/shapes.js";

const [LOW, HIGH] = [-0.5, 1.5];
const spaced = (n) => range(n + 1).map((k) => LOW + ((HIGH - LOW) * k) / n);
// The lines of a grid over the inputs, each as a list of places.
const THREADS = spaced(8).flatMap((at) => [
  spaced(32).map((along) => [at, along]),
  spaced(32).map((along) => [along, at]),
]);
const LOOP = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];
const SQUARE = range(4).flatMap((side) =>
  range(17).map((k) => LOOP[side].map((from, j) => from + ((LOOP[side + 1][j] - from) * k) / 16)),
);

export default (figure, _python, { points, runs }) => {
  const shape = { width: 350, least: 150 };
  const inputs = figure.picture({
    ...{ ...shape, view: square(LOW, HIGH), title: "The inputs" },
    alt: "The four rows of XOR on a square grid, with the network's boundary",
  });
  const hidden = figure.picture({
    ...{ ...shape, view: square(-1.15, 1.15), title: "The hidden layer" },
    alt: "The same rows and grid as the two hidden units report them, with the output unit's line",
  });
  const time = figure.player("Iteration", runs[0].length - 1, 130);
  const start = figure.choice("Start", ["lucky", "unlucky"]);

  return () => {
    const { iteration, W, b, v, c, loss, wrong } = runs[start.value][time.position];
    const bent = ([x1, x2]) => W.map(([w1, w2], k) => Math.tanh(w1 * x1 + w2 * x2 + b[k]));
    const score = (place) => bent(place).reduce((sum, h, k) => sum + v[k] * h, c[0]);
    const grid = (plane, move) => [
      THREADS.map((thread) => line(plane, thread.map(move), "faint")),
      line(plane, SQUARE.map(move), "thin"),
    ];
    time.describe(`Iteration ${iteration}`);
    inputs.draw((plane) => [
      contour(plane, score, 32),
      grid(plane, (place) => place),
      cross(plane, ["x₁", "x₂"]),
      rows(plane, points),
    ]);
    hidden.draw((plane) => [
      regions(plane, [[...v, ...c]]),
      grid(plane, bent),
      cross(plane, ["h₁", "h₂"]),
      boundary(plane, [[...v, ...c]], "new"),
      rows(
        plane,
        points.map((point) => [...bent(point), point[2]]),
      ),
    ]);
    return [
      bold(`Iteration ${iteration}: `),
      `the loss is ${numeral(loss)}, and `,
      wrong
        ? `the output unit’s straight line gets ${count(wrong, "row")} wrong.`
        : "the grid has bent so far that a straight line gets every row right.",
    ];
  };
};
