// Chapter 6: w must lie beyond a wall and inside a circle, and the wall catches up.
import {
  area,
  asW,
  bold,
  boundary,
  circle,
  count,
  label,
  line,
  numeral,
  ORIGIN,
  onCircle,
  range,
  rows,
  square,
  vector,
} from "../kit/shapes.js";

/** Fit the rows between the gap and the rim, so that R is 1 and the margin is the gap. */
function arrange(layout, gap) {
  return layout.map(([depth, height, k]) => {
    const x2 = height * Math.sqrt(1 - gap ** 2);
    return [(k ? 1 : -1) * (gap + depth * (Math.sqrt(1 - x2 ** 2) - gap)), x2, k];
  });
}

export default (figure, python, { layout, gap: firstGap }) => {
  let points, updates, bound;
  const data = figure.picture({
    ...{ view: square(-1.15, 1.15), width: 230, least: 110, title: "The rows" },
    alt: "Two classes inside a circle of radius 1, with a gap between them",
  });
  const space = figure.picture({
    ...{ view: square(-1, 1), least: 190, title: ["Where ", asW("w"), " may be"] },
    alt: "The arrow w, a wall that it must lie beyond, and a circle that it must lie within",
  });

  function train() {
    points = arrange(layout, gap.value / 100);
    bound = Math.floor(100 ** 2 / gap.value ** 2);
    ({ updates } = python("rule.train", points, [[0, 0, 0]], bound + 1, false));
    time.pause = Math.max(60, Math.min(700, 9000 / bound));
    time.reset(bound + 1, updates.length);
  }
  const show = (value) => numeral(value / 100);
  const gap = figure.slider("margin γ", {
    min: 10,
    max: 40,
    step: 1,
    value: 100 * firstGap,
    show,
    changed: train,
  });
  const time = figure.player("Updates t", 1, 0);
  train();

  return () => {
    const [t, gamma] = [time.position, gap.value / 100];
    const path = [ORIGIN, ...updates.slice(0, t).map(({ state }) => state[0].slice(0, 2))];
    const [w, wall, radius, over] = [path.at(-1), t * gamma, Math.sqrt(t), t > updates.length];
    const half = Math.acos(Math.min(1, wall / radius || 0));
    space.view = square(-1.2 / gamma, 1.2 / gamma);
    time.describe(`${count(t, "update")}, of at most ${bound}`);
    data.draw((plane) => [
      area(
        plane,
        [
          [-gamma, -2],
          [gamma, -2],
          [gamma, 2],
          [-gamma, 2],
        ],
        "quiet",
      ),
      circle(plane, ORIGIN, plane.unit, "thin dashed quiet"),
      boundary(plane, [[...w, 0]], "new"),
      rows(plane, points, 4.5),
      t > 0 && !over && circle(plane, points[updates[t - 1].row], 10, "x"),
    ]);
    space.draw((plane) => [
      line(
        plane,
        [
          [-99, 0],
          [99, 0],
        ],
        "faint",
      ),
      t <= bound &&
        area(
          plane,
          range(41).map((k) => onCircle(half * (k / 20 - 1), radius)),
          "w",
        ),
      circle(plane, ORIGIN, radius * plane.unit, "dashed"),
      line(plane, [
        [wall, -99],
        [wall, 99],
      ]),
      label(plane, [wall, space.view[1][1]], "wall: tγ", "", [-30, -13]),
      t > 0 && label(plane, onCircle(-2.2, radius), "circle: R√t", "", [-12, -12]),
      label(plane, [space.view[0][1], 0], "u →", "quiet", [-16, -11]),
      line(plane, path, "x thin"),
      vector(plane, ORIGIN, w, over ? "w faded" : "w", t > 0 && "w"),
    ]);
    const tally = bold(
      `This run makes ${count(updates.length, "update")}, and the bound is ${bound}. `,
    );
    if (t > bound)
      return [
        tally,
        `At t = ${t} the wall has left the circle, and `,
        asW("w"),
        " has nowhere to be. No run gets this far.",
      ];
    if (over)
      return [
        tally,
        `A run that was still going at t = ${t} would have `,
        asW("w"),
        " in the shaded part.",
      ];
    return [
      [
        tally,
        `At t = ${t}, `,
        asW("w"),
        " reaches ",
        asW(numeral(w[0])),
        ` along u, and the wall is at ${numeral(wall)}. `,
      ],
      [
        "Its length is ",
        asW(numeral(Math.hypot(...w))),
        `, and the circle’s radius is ${numeral(radius)}.`,
      ],
    ];
  };
};
