// Chapter 4: the bias slides the boundary along w, by a distance that depends on w's length.
import { box, ORIGIN, times } from "../kit/maths.js";
import { about, say } from "../kit/words.js";

export default (figure, _python, given) => {
  const alt = "The arrow w, the boundary at a right angle to it, and its distance from the origin";
  const picture = figure.picture({ view: box(-6, 6), names: ["x₁", "x₂"], alt });
  const w = picture.handle("The weights w", given.w, { step: 0.5, inset: 1 });
  const bias = figure.slider("bias b", { range: [-25, 25], value: given.bias });

  return () => {
    const length = Math.hypot(...w.at);
    const distance = -bias.value / length;
    const inView = Math.max(-6, Math.min(distance, 6));
    picture.draw((pen) => [
      pen.regions([[...w.at, bias.value]]),
      pen.boundary([[...w.at, 0]], "old"),
      length && pen.line("thick faded", ORIGIN, times(inView / length, w.at)),
      pen.arrow("w", ORIGIN, w.at, "w"),
      pen.circle("solid", ORIGIN, 3.5),
    ]);
    if (!length) return "With <w>w</w> at zero, every point scores the bias. There is no boundary.";
    if (!bias.value) return "<b>With no bias</b> the origin scores 0, so the boundary meets it.";
    const where = Math.abs(distance) > 6 ? "(the grey bar, cut short)" : "(the grey bar)";
    return say`At the origin the score is the bias, ${bias.value}. Each unit along <w>w = ${w.at}</w>
      raises it by the length of <w>w</w>, which is ${about(length)}. So the boundary lies
      ${distance > 0 ? "ahead of" : "behind"} the origin, at a distance of
      <b>${about(Math.abs(distance))}</b> ${where}.`;
  };
};
