// Chapter 4: the bias slides the boundary along w, by a distance that depends on w's length.
import {
  asW,
  bold,
  boundary,
  circle,
  line,
  numeral,
  ORIGIN,
  regions,
  square,
  times,
  vector,
} from "../kit/shapes.js";

export default (figure, python, given) => {
  const picture = figure.picture({
    view: square(-6, 6),
    names: ["x₁", "x₂"],
    alt: "The arrow w, the boundary at a right angle to it, and the way from the origin to it",
  });
  const w = picture.handle("The weights w", given.w, { step: 0.5, within: square(-5, 5) });
  const bias = figure.slider("bias b", { min: -25, max: 25, step: 1, value: given.bias });

  return () => {
    const [state, length] = [[[...w.at, bias.value]], Math.hypot(...w.at)];
    const [[atOrigin]] = python("rule.scores", [[...ORIGIN, 0]], state);
    const distance = -atOrigin / length;
    const inView = Math.max(-6, Math.min(distance, 6));
    picture.draw((plane) => [
      regions(plane, state),
      boundary(plane, [[...w.at, 0]], "old"),
      boundary(plane, state, "new"),
      length && line(plane, [ORIGIN, times(inView / length, w.at)], "thick faded"),
      vector(plane, ORIGIN, w.at, "w", "w"),
      circle(plane, ORIGIN, 3.5, "solid"),
    ]);
    if (!length)
      return ["With ", asW("w"), " at zero, every point scores the bias. There is no boundary."];
    if (!atOrigin)
      return [bold("With no bias"), " the origin scores 0, so the boundary passes through it."];
    const about = Number.isInteger(100 * distance) ? "" : "about ";
    return [
      [`The origin scores the bias, ${numeral(atOrigin)}. Each unit along `, asW("w")],
      [` adds its length, ${Number.isInteger(2 * length) ? "" : "about "}`, asW(numeral(length))],
      ". So the score reaches 0 ",
      bold(`${about}${numeral(Math.abs(distance))} ${Math.abs(distance) === 1 ? "unit" : "units"}`),
      distance > 0 ? " ahead of the origin." : " behind the origin.",
    ];
  };
};
