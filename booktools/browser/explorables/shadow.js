// Chapter 3: the score is the shadow of x on w, and an update adds x to w or takes it away.
import { between, box, ORIGIN, times } from "../kit/maths.js";
import { factor, say, withMarker } from "../kit/words.js";

export default (figure, python, given) => {
  const alt = "The arrows w and x, the shadow of x on the line of w, and the boundary";
  const picture = figure.picture({ view: box(-3.5, 3.5), names: ["x₁", "x₂"], alt });
  const x = picture.handle("The row x", given.x, { step: 0.5, inset: 0.5 });
  const w = picture.handle("The weights w", given.w, { step: 0.5, inset: 0.5 });
  const signs = [withMarker(0, "−1"), withMarker(1, "+1")];
  const label = figure.choice("Label of x", signs, { value: 1 });
  let earlier = w.at;
  // Where things stood after the latest update, to tell whether they have moved since.
  let updated;
  const standing = () => `${[x.at, w.at, label.value]}`;

  /** Where the rule would take w, if x is a mistake. */
  function next() {
    const [point, state] = [
      [...x.at, label.value],
      [...w.at, 0],
    ];
    const [update] = python("rule.train", [point], [state], 1, false, "mistake").updates;
    return update?.state[0].slice(0, 2);
  }
  function* swing(to) {
    [earlier, w.at] = [w.at, to];
    updated = standing();
    yield 900;
  }
  const update = figure.button("Update", () => next() && figure.animate(swing(next())));

  function words(score, after) {
    if (figure.moving)
      return `The rule ${label.value ? "adds <x>x</x> to" : "takes <x>x</x> from"} <w>w</w>.`;
    const terms = [0, 1].map((j) => `<w>${factor(w.at[j])}</w> × <x>${factor(x.at[j])}</x>`);
    const shadow = `The shadow falls ${score > 0 ? "along" : "behind"} <w>w</w>`;
    const mistake = x.at.some(Boolean)
      ? say`<b>A mistake.</b> The update would take <w>w</w> to
        <w>w</w> ${label.value ? "+" : "−"} <x>x</x> = ${after}.`
      : "<b>A mistake,</b> but <x>x</x> is zero, so no update can fix it.";
    const verdict =
      updated === standing() && `<b>That update was ${after ? "not " : ""}enough.</b>`;
    const outcome = w.at.some(Boolean) ? verdict : "With <w>w</w> at zero, there is no boundary.";
    const prediction = `${shadow}, so the prediction is ${score < 0 ? "−1" : "+1"}.`;
    return say`The score is ${terms.join(" + ")} = <b>${score}</b>.
      ${score ? prediction : "That is a tie."}
      ${after ? mistake : "That is right, so the rule leaves <w>w</w> alone."} ${outcome}`;
  }

  return () => {
    if (!figure.moving) earlier = w.at;
    const [now, after] = [between(earlier, w.at, figure.progress), !figure.moving && next()];
    const [[score]] = python("rule.scores", [[...x.at, 0]], [[...now, 0]]);
    const length = Math.hypot(...now);
    const shadow = times(score / length ** 2 || 0, now);
    const edge = Math.max(3, ...[earlier, w.at, after || ORIGIN].flat().map(Math.abs)) + 0.5;
    update.setAttribute("aria-disabled", !after);
    picture.view = box(-edge, edge);
    picture.draw((pen) => [
      pen.regions([[...now, 0]]),
      length && pen.line("w faint", times(-edge / length, now), times(edge / length, now)),
      pen.line("x thick faded", ORIGIN, shadow),
      pen.line("x thin dashed", x.at, shadow),
      after && [pen.arrow("x dashed", w.at, after), pen.arrow("w dashed", ORIGIN, after, "new w")],
      figure.moving && [pen.arrow("w faded", ORIGIN, earlier), pen.arrow("x", earlier, now)],
      pen.arrow("w", ORIGIN, now, "w"),
      pen.arrow("x", ORIGIN, x.at, "x"),
      pen.points([[...x.at, label.value]], 5),
    ]);
    return words(score, after);
  };
};
