// Chapter 3: the score is the shadow of x on w, and an update adds x to w or takes it away.
import {
  asW,
  asX,
  between,
  bold,
  boundary,
  line,
  numeral,
  ORIGIN,
  pair,
  regions,
  rows,
  square,
  times,
  vector,
  withMarker,
} from "../kit/shapes.js";

const factor = (value) => (value < 0 ? `(${numeral(value)})` : numeral(value));

export default (figure, python, given) => {
  const picture = figure.picture({
    view: square(-4, 4),
    names: ["x₁", "x₂"],
    alt: "The arrows w and x, the shadow of x on the line of w, and the boundary",
  });
  const grid = { step: 0.5, within: square(-3, 3) };
  const x = picture.handle("The row x", given.x, grid);
  const w = picture.handle("The weights w", given.w, grid);
  const label = figure.choice("Label of x", [withMarker(0, "−1"), withMarker(1, "+1")], {
    value: 1,
  });
  let earlier = w.at;

  /** Where the rule would take w, if x is a mistake. */
  function next() {
    const run = python(
      "rule.train",
      [[...x.at, label.value]],
      [[...w.at, 0]],
      1,
      false,
      "positive",
    );
    return run.updates[0]?.state[0].slice(0, 2);
  }
  function* swing(to) {
    [earlier, w.at] = [w.at, to];
    yield 700;
  }
  const update = figure.button("Update", () => next() && figure.animate(swing(next())));

  return () => {
    const now = between(earlier, w.at, figure.progress);
    const [[score]] = python("rule.scores", [[...x.at, 0]], [[...now, 0]]);
    const [length, after] = [Math.hypot(...now), !figure.moving && next()];
    const shadow = times(score / length ** 2 || 0, now);
    const edge = Math.max(3, ...[earlier, w.at, after || ORIGIN].flat().map(Math.abs)) + 1;
    if (!figure.moving) earlier = w.at;
    update.setAttribute("aria-disabled", !after);
    picture.view = square(-edge, edge);
    picture.draw((plane) => [
      regions(plane, [[...now, 0]]),
      boundary(plane, [[...now, 0]], "new"),
      length && line(plane, [times(-edge / length, now), times(edge / length, now)], "w faint"),
      line(plane, [ORIGIN, shadow], "x thick faded"),
      line(plane, [x.at, shadow], "x thin dashed"),
      after && [
        vector(plane, w.at, after, "x dashed"),
        vector(plane, ORIGIN, after, "w dashed faded", "new w"),
      ],
      figure.moving && [
        vector(plane, ORIGIN, earlier, "w faded"),
        vector(plane, earlier, now, "x"),
      ],
      vector(plane, ORIGIN, now, "w", "w"),
      vector(plane, ORIGIN, x.at, "x", "x"),
      rows(plane, [[...x.at, label.value]], 5),
    ]);
    if (figure.moving)
      return [asW("w"), label.value ? " turns towards " : " turns away from ", asX("x"), "."];
    const products = [0, 1].map((j) => [asW(factor(now[j])), " × ", asX(factor(x.at[j]))]);
    const falls = score > 0 ? "falls along " : "falls behind ";
    return [
      ["The score is ", products[0], " + ", products[1], " = ", bold(numeral(score)), ". "],
      score ? [`The shadow ${falls}`, asW("w")] : "There is no shadow: a tie",
      `, so the prediction is ${score < 0 ? "−1" : "+1"}. `,
      after
        ? [
            bold("A mistake:"),
            " the update would make ",
            asW("w"),
            label.value ? " + " : " − ",
            asX("x"),
            ` = ${pair(after)}.`,
          ]
        : "That is right, so there is no update.",
    ];
  };
};
