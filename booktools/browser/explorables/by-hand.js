// Chapter 2: the reader makes AND with three sliders, and then the rule has its turn.
import { box } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

export default (figure, python, given) => {
  // The sliders count in tenths, so that no score is rounded and an update is one notch.
  const [points, start] = [given.points, given.start.map((value) => Math.round(10 * value))];
  let [moves, lastMoved, yours, update, updates] = [0];
  const alt = "The four rows of AND with their scores, and the boundary";
  const picture = figure.picture({ view: box(-0.6, 1.6), names: ["x₁", "x₂"], width: 340, alt });
  const state = () => [sliders.map(({ value }) => value)];
  const wrong = () => python("rule.wrong", points, state(), "negative");

  /** A move is a turn at one slider, however it is worked. */
  function move(j) {
    figure.stop();
    if (update) [moves, lastMoved, yours, update] = [0];
    [moves, lastMoved] = [moves + (j !== lastMoved), j];
  }
  const sliders = ["<w>w₁</w>", "<w>w₂</w>", "bias b"].map((name, j) => {
    const show = (tenths) => tenths / 10;
    return figure.slider(name, { range: [-15, 15], value: start[j], show, changed: () => move(j) });
  });
  function set(values) {
    for (const [j, slider] of sliders.entries()) slider.value = values[j];
  }

  function* race() {
    if (!update) yours = moves > 0 && !wrong().length && state();
    [updates, update] = [0, {}];
    set(start);
    yield 700;
    for (update of python("rule.train", points, [start], 100, true, "negative").updates) {
      updates += 1;
      set(update.state[0]);
      yield 650;
    }
  }
  figure.button("Let the rule try", () => figure.animate(race()));
  figure.button("Back to the start", () => {
    figure.stop();
    [moves, lastMoved, yours, update] = [0];
    set(start);
  });

  function words(missed, blamed) {
    if (blamed) {
      const [row, way] = [blamed.slice(0, 2), blamed[2] ? "low" : "high"];
      return say`<b>Correction ${updates}.</b> The row <x>${row}</x> scored too ${way}.`;
    }
    if (figure.moving) return "The rule goes back to where you began.";
    if (update) {
      return say`<b>The rule made AND in ${count(updates, "correction")}.</b>
        ${yours && `You took ${count(moves, "move")}, to the dashed line.`}
        It never saw the picture: only one row at a time, and whether it was wrong.`;
    }
    if (!missed.length)
      return `<b>That is AND,</b> in ${count(moves, "move")}. Now let the rule try.`;
    const which = missed.map((k) => say`${points[k].slice(0, 2)}`).join(", ");
    return `<b>${count(missed.length, "row")} wrong,</b> and ringed: ${which}. The triangle must
      score above 0, and the circles must not.`;
  }

  return () => {
    const [missed, scores] = [wrong(), python("rule.scores", points, state())];
    const blamed = figure.moving && points[update.row];
    picture.draw((pen) => [
      pen.regions(state()),
      yours && pen.boundary(yours, "old"),
      pen.points(points),
      blamed ? pen.circle("x firm", blamed, 15) : missed.map((k) => pen.circle("", points[k], 13)),
      points.map((at, k) => pen.text("", at, say`score ${scores[k] / 10}`, 0, at[1] ? 25 : -25)),
    ]);
    return words(missed, blamed);
  };
};
