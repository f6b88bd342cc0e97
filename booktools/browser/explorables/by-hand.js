// Chapter 2: the reader makes AND with three sliders, and then the rule has its turn.
import { box } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

const NAMES = ["<w>w₁</w>", "<w>w₂</w>", "bias b"];

export default (figure, python, given) => {
  // The sliders count in tenths, so that no score is rounded and an update is one notch.
  const [points, start] = [given.points, given.start.map((value) => Math.round(10 * value))];
  const { updates } = python("rule.train", points, [start], 100, true, "negative");
  // `made` is how many of the rule's corrections are shown. It is 0 in the reader's turn.
  let [moves, made, lastMoved, yours] = [0, 0];
  const alt = "The four rows of AND with their scores, and the boundary";
  const picture = figure.picture({ view: box(-0.6, 1.6), names: ["x₁", "x₂"], width: 340, alt });
  const state = () => [sliders.map(({ value }) => value)];
  const wrong = () => python("rule.wrong", points, state(), "negative");

  /** A move is a turn at one slider, however it is worked. None counts after the rule's turn. */
  function move(j) {
    figure.stop();
    if (made) [moves, made, yours] = [Number.NaN, 0];
    [moves, lastMoved] = [moves + (j !== lastMoved), j];
  }
  const sliders = NAMES.map((name, j) => {
    const show = (tenths) => tenths / 10;
    return figure.slider(name, { range: [-15, 15], value: start[j], show, changed: () => move(j) });
  });

  function correct() {
    if (!made) yours = moves > 0 && !wrong().length && state();
    made = (made % updates.length) + 1;
    for (const [j, slider] of sliders.entries()) slider.value = updates[made - 1].state[0][j];
  }
  function* race() {
    do {
      correct();
      yield 450;
    } while (made < updates.length);
  }
  figure.button("The rule: one step", () => {
    figure.stop();
    correct();
  });
  figure.button("Let it finish", () => figure.animate(race()));

  function rulesTurn([x1, x2, label]) {
    if (made === updates.length) {
      return say`<b>The rule made AND in ${count(made, "correction")}.</b>
        ${yours && `You took ${count(moves, "move")}, to the dashed line.`}
        It never saw the picture: only one row at a time, and whether it was wrong.`;
    }
    const changed = NAMES.filter((_, j) => [x1, x2, 1][j]).join(" and ");
    return say`<b>Correction ${made}${made === 1 && ", from the start"}.</b> The row <x>${[x1, x2]}</x>
      had scored too ${label ? "low" : "high"}, so ${changed} ${label ? "rose" : "fell"} by 0.1.`;
  }

  function readersTurn(missed) {
    if (!missed.length && !moves) return "<b>That is AND.</b> To count your moves, press Reset.";
    if (!missed.length)
      return `<b>That is AND,</b> in ${count(moves, "move")}. Now let the rule try.`;
    const which = missed.map((k) => say`${points[k].slice(0, 2)}`).join(", ");
    return `<b>${count(missed.length, "row")} wrong,</b> and ringed: ${which}. The triangle must
      score above 0, and the circles must not.`;
  }

  return () => {
    const [missed, scores] = [wrong(), python("rule.scores", points, state())];
    const blamed = made && points[updates[made - 1].row];
    picture.draw((pen) => [
      pen.regions(state()),
      yours && pen.boundary(yours, "old"),
      pen.points(points),
      missed.map((k) => pen.circle("", points[k], 12)),
      blamed && made < updates.length && pen.circle("x firm", blamed, 16),
      points.map((at, k) => pen.text("", at, say`score ${scores[k] / 10}`, 0, at[1] ? 26 : -26)),
    ]);
    return blamed ? rulesTurn(blamed) : readersTurn(missed);
  };
};
