// Chapter 2: the reader makes AND with three sliders, and then the rule has its turn.
import {
  asW,
  asX,
  bold,
  boundary,
  circle,
  count,
  label,
  numeral,
  pair,
  regions,
  rows,
  square,
} from "../kit/shapes.js";

// The sliders count in tenths, so that no score is rounded and an update is one notch.
const tenths = (value) => numeral(value / 10);

export default (figure, python, { points, start: given }) => {
  const start = given.map((value) => Math.round(10 * value));
  let [moves, yours, update, updates] = [0, undefined, undefined, 0];
  const picture = figure.picture({
    view: square(-0.6, 1.6),
    names: ["x₁", "x₂"],
    width: 340,
    alt: "The four rows of AND with their scores, and the boundary",
  });
  const state = () => [sliders.map(({ value }) => value)];
  const wrong = () => python("rule.wrong", points, state(), "negative");

  function takeOver() {
    figure.stop();
    if (update) [moves, yours, update] = [0, undefined, undefined];
  }

  const sliders = [asW("w₁"), asW("w₂"), "bias b"].map((name, j) =>
    figure.slider(name, {
      ...{ min: -15, max: 15, step: 1, value: start[j], show: tenths },
      changed: takeOver,
      released: () => {
        moves += 1;
        figure.redraw();
      },
    }),
  );
  const set = (values) => {
    for (const [j, slider] of sliders.entries()) slider.value = values[j];
  };

  function* race() {
    if (!update) yours = moves && !wrong().length && state();
    const run = python("rule.train", points, [start], 100, true, "negative");
    [updates, update] = [0, { row: -1 }];
    set(start);
    yield 500;
    for (update of run.updates) {
      updates += 1;
      set(update.state[0]);
      yield 450;
    }
  }
  figure.button("Let the rule try", () => figure.animate(race()));
  figure.button("Back to the start", () => {
    takeOver();
    moves = 0;
    set(start);
  });

  return () => {
    const [missed, scores] = [wrong(), python("rule.scores", points, state())];
    const blamed = figure.moving && points[update.row];
    picture.draw((plane) => [
      regions(plane, state()),
      yours && boundary(plane, yours, "old"),
      boundary(plane, state(), "new"),
      rows(plane, points),
      blamed ? circle(plane, blamed, 15, "x") : missed.map((k) => circle(plane, points[k], 13)),
      points.map((point, k) =>
        label(plane, point, `score ${tenths(scores[k][0])}`, "", [0, point[1] ? 25 : -25]),
      ),
    ]);
    if (figure.moving) {
      if (!blamed) return "The rule goes back to where you began.";
      return [
        bold(`Correction ${updates}.`),
        " The row ",
        asX(pair(blamed.slice(0, 2))),
        " was wrong.",
      ];
    }
    if (update) {
      return [
        bold(`The rule made AND in ${count(updates, "correction")}.`),
        yours && ` You took ${count(moves, "move")}, to the dashed line.`,
        " It never saw the picture: only one row at a time, and whether it was wrong.",
      ];
    }
    if (!missed.length)
      return [bold("That is AND,"), ` in ${count(moves, "move")}. Now let the rule try.`];
    const which = missed.map((k) => pair(points[k].slice(0, 2))).join(" and ");
    return [
      bold(`${count(missed.length, "row")} wrong,`),
      ` and ringed: ${which}. Only the triangle may score above 0.`,
    ];
  };
};
