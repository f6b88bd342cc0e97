// Chapter 4: a plane through the origin cuts the lifted sheet along a line that misses it.
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import { cutAt } from "../../../perceptron_lib/stepper/drawing.js";
import { box, ORIGIN, times } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

// The sheet is drawn this high, or it would hardly clear the floor.
const LIFT = 3;
const SHEET = [
  [-1, -1],
  [6, -1],
  [6, 6],
  [-1, 6],
];
const VIEWS = {
  0: "From above, this is the flat picture, with a line that can miss the origin.",
  100: "From the side, the plane is a line through the origin, as it was with one feature.",
};
const SLANT = "The purple plane always passes through the origin, and the bias makes it lean.";

export default (figure, python, { points, bias: firstBias }) => {
  const alt = "The rows on a sheet above the origin, and a plane from the origin that cuts it";
  const picture = figure.picture({ view: box(-5.6, 5.6, -4.6, 4.6), width: 460, alt });
  const bias = figure.slider("bias b", { range: [-8, 0, 0.25], value: firstBias });
  const show = (turn) => ({ 0: "top", 100: "side" })[turn] ?? "slant";
  const turn = figure.slider("Turn it", { range: [0, 100, 2], value: 70, show });

  /** Where a place at height 0 (the floor) or 1 (the sheet) falls on the page. */
  function seen([x1, x2], height) {
    const [spin, tip] = times(turn.value / 100, [-Math.PI / 4, Math.PI / 2]);
    const across = (x1 - 2.5) * Math.cos(spin) - (x2 - 2.5) * Math.sin(spin);
    const away = (x1 - 2.5) * Math.sin(spin) + (x2 - 2.5) * Math.cos(spin);
    return [across, away * Math.cos(tip) + LIFT * (height - 0.6) * Math.sin(tip)];
  }
  const at = (height, places) => places.map((place) => seen(place, height));

  /** The part of the plane x1 + x2 + b × height = 0 that lies between two heights. */
  function blade(pen, from, to) {
    const middle = (height) => (-bias.value * height) / 2;
    const end = (height, side) => seen([middle(height) + side, middle(height) - side], height);
    const corners = [end(from, -3), end(from, 3), end(to, 3), end(to, -3)];
    // From above it would lie across the whole picture, so it fades out on the way there.
    const parts = [pen.area("w", ...corners), pen.line("w thin", ...corners, corners[0])];
    return svg("g", { opacity: Math.min(1, turn.value / 40) }, parts);
  }

  return () => {
    const wrong = python("rule.wrong", points, [[1, 1, bias.value]]);
    const heights = SHEET.map(([x1, x2]) => x1 + x2 + bias.value);
    const sides = [-1, 1].map((sign) => cutAt(SHEET, times(sign, heights)));
    picture.draw((pen) => [
      pen.line("faint", ...at(0, [...SHEET, SHEET[0]])),
      pen.line("thin dashed", seen(ORIGIN, 0), seen(ORIGIN, 1)),
      blade(pen, 0, 1),
      sides.map(({ kept }, k) => pen.area(`class-${k}`, ...at(1, kept))),
      pen.line("thin quiet", ...at(1, [...SHEET, SHEET[0]])),
      pen.points(points.map((point) => [...seen(point, 1), point[2]])),
      wrong.map((row) => pen.circle("thin faded", seen(points[row], 1), 7)),
      blade(pen, 1, 1.3),
      pen.line("firm", ...at(1, sides[1].ends)),
      pen.circle("solid", seen(ORIGIN, 0), 4),
      pen.text("", seen(ORIGIN, 0), "origin", 0, -15),
      turn.value > 30 &&
        [0, 1].map((up) => pen.text("quiet", seen([6, 6], up), `height ${up}`, -24, 14)),
    ]);
    return say`${VIEWS[turn.value] ?? SLANT} The cut is where x₁ + x₂ = ${-bias.value}, which
      gets <b>${wrong.length ? `${count(wrong.length, "row")} wrong` : "every row right"}</b>.`;
  };
};
