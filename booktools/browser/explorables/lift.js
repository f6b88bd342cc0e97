// Chapter 4: a plane through the origin cuts the lifted sheet along a line that misses it.
import { cutAt } from "../../../perceptron_lib/stepper/drawing.js";
import { area, bold, circle, colour, count, label, line, numeral, rows } from "../kit/shapes.js";

// The sheet is drawn this high, or it would hardly clear the floor.
const LIFT = 3;
const SHEET = [
  [-1, -1],
  [6, -1],
  [6, 6],
  [-1, 6],
];

export default (figure, python, { points, bias: firstBias }) => {
  const picture = figure.picture({
    view: [
      [-5.6, 5.6],
      [-4.6, 4.6],
    ],
    width: 460,
    alt: "The rows on a sheet above the origin, and a plane through the origin that cuts the sheet",
  });
  const show = (turn) => ({ 0: "top", 100: "side" })[turn] ?? `${turn}%`;
  const turn = figure.slider("Turn it", { min: 0, max: 100, step: 2, value: 70, show });
  const bias = figure.slider("bias b", { min: -8, max: 0, step: 0.25, value: firstBias });

  /** Where a place at height 0 (the floor) or 1 (the sheet) falls on the page. */
  function seen([x1, x2], height) {
    const [spin, tip] = [-Math.PI / 4, Math.PI / 2].map((angle) => (angle * turn.value) / 100);
    const across = (x1 - 2.5) * Math.cos(spin) - (x2 - 2.5) * Math.sin(spin);
    const away = (x1 - 2.5) * Math.sin(spin) + (x2 - 2.5) * Math.cos(spin);
    return [across, away * Math.cos(tip) + LIFT * (height - 0.6) * Math.sin(tip)];
  }

  /** The part of the plane x1 + x2 + b × height = 0 that lies between two heights. */
  function blade(from, to) {
    const end = (height, side) =>
      seen(
        [side, -side].map((s) => s - (bias.value * height) / 2),
        height,
      );
    return [end(from, -3), end(from, 3), end(to, 3), end(to, -3)];
  }

  return () => {
    const state = [[1, 1, bias.value]];
    const wrong = python("rule.wrong", points, state).length;
    const atCorners = python(
      "rule.scores",
      SHEET.map((corner) => [...corner, 0]),
      state,
    ).flat();
    const [negative, positive] = [-1, 1].map((side) =>
      cutAt(
        SHEET,
        atCorners.map((s) => side * s),
      ),
    );
    const at = (height, places) => places.map((place) => seen(place, height));
    const rim = [...SHEET, SHEET[0]];
    const pane = (plane, corners) => [
      area(plane, corners, "w"),
      line(plane, [...corners, corners[0]], "w thin"),
    ];
    picture.draw((plane) => [
      line(plane, at(0, rim), "faint"),
      line(plane, [seen([0, 0], 0), seen([0, 0], 1)], "thin dashed"),
      pane(plane, blade(0, 1)),
      [negative, positive].map(({ kept }, k) => area(plane, at(1, kept), "", colour(k))),
      line(plane, at(1, rim), "thin quiet"),
      rows(
        plane,
        points.map((point) => [...seen(point, 1), point[2]]),
        4,
      ),
      pane(plane, blade(1, 1.3)),
      line(plane, at(1, positive.ends), "firm"),
      circle(plane, seen([0, 0], 0), 4, "solid"),
      label(plane, seen([0, 0], 0), "origin", "", [0, -15]),
      turn.value > 20 && label(plane, seen([6, 6], 1), "height 1", "quiet", [-24, 14]),
      turn.value > 20 && label(plane, seen([6, 6], 0), "height 0", "quiet", [-24, 14]),
    ]);
    let view = "The purple plane always passes through the origin, and the bias makes it lean.";
    if (turn.value === 0)
      view = "From above, this is the flat picture, with a line that can miss the origin.";
    if (turn.value === 100)
      view = "From the side, the plane is a line through the origin, as with one feature.";
    return [
      view,
      ` It cuts the sheet where x₁ + x₂ = ${numeral(-bias.value)}, which gets `,
      bold(wrong ? `${count(wrong, "row")} wrong.` : "every row right."),
    ];
  };
};
