// Chapter 12: two hidden units bend the plane, until a straight line can part XOR.
import { box, spaced, sum } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

const [LOW, HIGH] = [-0.5, 1.5];

/** The lines of a grid over a square, each as a list of places. */
function threads(low, high, parts) {
  const along = spaced(low, high, 32);
  return spaced(low, high, parts).flatMap((at) => [
    along.map((x) => [at, x]),
    along.map((x) => [x, at]),
  ]);
}

/** The grid, with the square of XOR's rows picked out, where `move` puts it. */
function grid(pen, move) {
  return [
    threads(LOW, HIGH, 8).map((thread) => pen.line("faint", ...thread.map(move))),
    threads(0, 1, 1).map((thread) => pen.line("thin", ...thread.map(move))),
  ];
}

const LETTERS = "ABCD";

/** The rows, each with a letter in a corner of its own, since two may land together. */
function lettered(pen, points, move) {
  return points.map(([x1, x2, k], row) => [
    pen.points([[...move([x1, x2]), k]]),
    pen.text("strong", move([x1, x2]), LETTERS[row], x1 ? 12 : -12, x2 ? 10 : -10),
  ]);
}

export default (figure, _python, { points, runs }) => {
  const inputs = figure.picture({
    view: box(LOW, HIGH),
    title: "The inputs, (x₁, x₂)",
    alt: "The four rows of XOR on a square grid, with the network's boundary",
    least: 150,
  });
  const hidden = figure.picture({
    view: box(-1.3, 1.3),
    title: "Hidden layer, (h₁, h₂)",
    alt: "The same rows and grid as the hidden units report them, with the output unit's line",
    least: 150,
  });
  const time = figure.player("Iteration", runs[0].length - 1, 140);
  const start = figure.choice("Start", ["lucky", "unlucky"]);

  return () => {
    const { iteration, W, b, v, c, loss, wrong } = runs[start.value][time.position];
    const bent = ([x1, x2]) => W.map(([w1, w2], k) => Math.tanh(w1 * x1 + w2 * x2 + b[k]));
    const score = (place) => sum(bent(place).map((h, k) => v[k] * h)) + c[0];
    time.describe(`Iteration ${iteration}`);
    inputs.draw((pen) => [
      pen.landscape(score, 32),
      grid(pen, (at) => at),
      lettered(pen, points, (at) => at),
    ]);
    hidden.draw((pen) => [
      pen.regions([[...v, ...c]]),
      grid(pen, bent),
      lettered(pen, points, bent),
    ]);
    const verdict = wrong
      ? `the output unit’s straight line gets ${count(wrong, "row")} wrong`
      : "the grid has bent so far that a straight line gets every row right";
    const places = points.map(bent);
    const gap = (i, j) => Math.hypot(...places[i].map((h, k) => h - places[j][k]));
    const clashes = (i) => points.some((other, j) => other[2] !== points[i][2] && gap(i, j) < 0.15);
    const stuck = wrong > 0 && [...LETTERS].filter((_, row) => clashes(row)).join(" and ");
    const why = stuck && `${stuck} have different labels, but have landed almost together.`;
    return say`<b>Iteration ${iteration}:</b> the loss is ${loss}, and ${verdict}. ${why}`;
  };
};
