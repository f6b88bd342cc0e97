// Chapter 5: each class has an arrow, and the three regions follow from their differences.
import { box, ORIGIN } from "../kit/maths.js";
import { count } from "../kit/words.js";

const NAMES = ["w₀", "w₁", "w₂"];
const MARKERS = ["circles", "triangles", "squares"];
const [EDGE, INSET] = [4, 0.75];

export default (figure, python, { points, weights }) => {
  const alt = "Three clouds of rows, an arrow for each class, and the region where each one wins";
  const picture = figure.picture({ view: box(-EDGE, EDGE), names: ["x₁", "x₂"], alt });
  const grid = { step: 0.25, inset: INSET };
  const arrows = weights.map((at, k) => picture.handle(`The weights of class ${k}`, at, grid));
  let shifted;
  figure.button("Shift all three", () => {
    // Towards the side that has more room, so that no arrow leaves the picture.
    const shift = [0, 1].map((j) => {
      const values = arrows.map(({ at }) => at[j]);
      const [down, up] = [Math.min(...values), -Math.max(...values)].map((v) => v + EDGE - INSET);
      return up >= down ? Math.min(up, 1.5) : -Math.min(down, 1.5);
    });
    for (const arrow of arrows) arrow.at = arrow.at.map((value, j) => value + shift[j]);
    shifted = `${arrows.map(({ at }) => at)}`;
  });

  return () => {
    const tips = arrows.map(({ at }) => at);
    const state = tips.map((tip) => [...tip, 0]);
    const wrong = python("rule.wrong", points, state);
    picture.draw((pen) => [
      pen.regions(state),
      pen.points(points),
      wrong.map((row) => pen.circle("thin", points[row], 8)),
      pen.line("w thin dashed", ...tips, tips[0]),
      tips.map((tip, k) => pen.arrow("w", ORIGIN, tip, NAMES[k])),
      pen.points(tips.map((tip, k) => [...tip, k])),
    ]);
    if (shifted === `${tips}`) {
      return `<b>No boundary moved.</b> Only the differences between the arrows count, and those are
        the same as before.`;
    }
    if (!wrong.length) {
      return `<b>Every row is right.</b> Each boundary is at a right angle to the dashed line between
        two tips.`;
    }
    const missed = [0, 1, 2].map((k) => wrong.filter((row) => points[row][2] === k).length);
    const worst = missed.indexOf(Math.max(...missed));
    return `<b>${count(wrong.length, "row")} wrong,</b> and ringed. The ${MARKERS[worst]}
      (class ${worst}) fare worst, so move <w>${NAMES[worst]}</w> towards them, or its rivals away.`;
  };
};
