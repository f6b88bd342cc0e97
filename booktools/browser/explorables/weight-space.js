// Chapter 8: each region of weight space is one labelling, and a new row cuts two of them.
import {
  area,
  asW,
  asX,
  bold,
  boundary,
  circle,
  count,
  cross,
  line,
  ORIGIN,
  onCircle,
  range,
  regions,
  rows,
  square,
  times,
  vector,
} from "../kit/shapes.js";

const VIEW = square(-4, 4);
const GRID = { step: 0.25, within: square(-3.25, 3.25) };

export default (figure, python, given) => {
  const shape = { view: VIEW, width: 350 };
  const data = figure.picture({
    ...shape,
    title: "The rows",
    alt: "The rows, labelled by the boundary of w",
  });
  const space = figure.picture({
    ...shape,
    title: "Weight space",
    alt: "All possible weights, cut into wedges by one line for each row",
  });
  const old = given.rows.slice(0, 2);
  const x = data.handle("The new row x", given.rows[2], GRID);
  const w = space.handle("The weights w", given.w, GRID);
  const add = figure.button("Add a row", () => {
    if (old.length + 1 === given.rows.length) return;
    old.push(x.at);
    x.at = given.rows[old.length];
  });
  const remove = figure.button("Take one away", () => {
    if (old.length > 1) x.at = old.pop();
  });

  const wall = (plane, [x1, x2], look) =>
    (x1 || x2) &&
    line(
      plane,
      [-99, 99].map((far) => times(far, [-x2, x1])),
      look,
    );

  /** A wedge, with its labelling spelt out from the centre if there is room. */
  function wedge(plane, { start, end, labels, halved }) {
    const rim = range(5).map((k) => onCircle(start + ((end - start) * k) / 4, 9));
    const spelt = labels.flatMap((k, row) =>
      k === null
        ? []
        : [[...onCircle((start + end) / 2, 3.7 - 0.36 * (labels.length - 1 - row)), k]],
    );
    return [
      halved && area(plane, [ORIGIN, ...rim], "x"),
      end - start > 0.14 && rows(plane, spelt, plane.unit / 8),
    ];
  }

  return () => {
    const all = [...old, x.at];
    const wedges = python("weight_space.one_more_row", all);
    const labels = python("weight_space.labelling", all, w.at);
    add.setAttribute("aria-disabled", all.length === given.rows.length);
    remove.setAttribute("aria-disabled", old.length === 1);
    data.draw((plane) => [
      regions(plane, [[...w.at, 0]]),
      cross(plane, ["x₁", "x₂"]),
      boundary(plane, [[...w.at, 0]], "new"),
      vector(plane, ORIGIN, w.at, "w faded"),
      vector(plane, ORIGIN, x.at, "x", "x"),
      all.map((row, k) =>
        labels[k] === null ? circle(plane, row, 6, "solid") : rows(plane, [[...row, labels[k]]]),
      ),
    ]);
    space.draw((plane) => [
      wedges.map((region) => wedge(plane, region)),
      old.map((row) => wall(plane, row, "quiet")),
      wall(plane, x.at, "x firm"),
      vector(plane, ORIGIN, w.at, "w", "w"),
    ]);
    const cut = wedges.filter(({ halved }) => halved).length / 2;
    const signs = labels.map((k) => ["−", "+"][k] ?? "0").join(" ");
    const yours = [" This ", asW("w"), ` labels the rows ${signs}.`];
    if (!all.every(([x1, x2]) => x1 || x2))
      return [
        "A row at the origin scores 0 whatever the weights, so no labelling is separable.",
        yours,
      ];
    return [
      cut
        ? [
            "The line of ",
            asX("x"),
            ` cuts ${cut} of the ${wedges.length - cut} old regions in two. `,
          ]
        : [asX("x"), " is in line with an old row and the origin, so it cuts nothing. "],
      bold(
        `${count(all.length, "row")}: ${wedges.length} regions, out of ${2 ** all.length} labellings.`,
      ),
      yours,
    ];
  };
};
