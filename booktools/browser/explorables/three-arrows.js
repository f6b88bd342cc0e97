// Chapter 5: each class has an arrow, and the three regions follow from their differences.
import {
  asW,
  bold,
  boundary,
  circle,
  count,
  line,
  ORIGIN,
  regions,
  rows,
  square,
  vector,
} from "../kit/shapes.js";

const NAMES = ["w₀", "w₁", "w₂"];

export default (figure, python, { points, weights }) => {
  const picture = figure.picture({
    view: square(-4, 4),
    names: ["x₁", "x₂"],
    alt: "Three clouds of rows, an arrow for each class, and the region in which each class wins",
  });
  const grid = { step: 0.25, within: square(-3.25, 3.25) };
  const arrows = weights.map((at, k) => picture.handle(`The weights of class ${k}`, at, grid));
  figure.button("Shift all three", () => {
    // Back towards the middle, so that no arrow leaves the picture.
    const shift = [0, 1].map((j) => {
      const values = arrows.map(({ at }) => at[j]);
      const [down, up] = [-3.25 - Math.min(...values), 3.25 - Math.max(...values)];
      return up >= -down ? Math.min(up, 1.5) : Math.max(down, -1.5);
    });
    for (const arrow of arrows) arrow.at = arrow.at.map((value, j) => value + shift[j]);
  });

  return () => {
    const tips = arrows.map(({ at }) => at);
    const state = tips.map((tip) => [...tip, 0]);
    const wrong = python("rule.wrong", points, state);
    picture.draw((plane) => [
      regions(plane, state),
      boundary(plane, state, "new"),
      rows(plane, points),
      wrong.map((k) => circle(plane, points[k], 8, "thin")),
      line(plane, [...tips, tips[0]], "w thin dashed"),
      tips.map((tip, k) => vector(plane, ORIGIN, tip, "w", NAMES[k])),
      rows(
        plane,
        tips.map((tip, k) => [...tip, k]),
        6,
      ),
    ]);
    const missed = [0, 1, 2].map((k) => wrong.filter((row) => points[row][2] === k).length);
    if (!wrong.length) {
      return [
        bold("Every row is right."),
        " Each boundary is at a right angle to the dashed line between two tips.",
      ];
    }
    const worst = missed.indexOf(Math.max(...missed));
    return [
      bold(`${count(wrong.length, "row")} wrong,`),
      ` and ringed. Class ${worst} loses ${missed[worst]} of its own, so `,
      [asW(NAMES[worst]), " needs to reach further towards them than its rivals do."],
    ];
  };
};
