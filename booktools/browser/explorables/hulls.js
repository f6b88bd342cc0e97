// Chapter 7: a separating line or a shared point, and never both.
import { rubberBands } from "../kit/evidence.js";
import { bold, boundary, line, numeral, pair, rows, star } from "../kit/shapes.js";

export default (figure, python, given) => {
  const picture = figure.picture({
    view: [
      [-4, 4],
      [-3, 3],
    ],
    width: 480,
    alt: "Circles and triangles, each class wrapped in its convex hull",
  });
  const grid = {
    step: 1 / 8,
    within: [
      [-3.75, 3.75],
      [-2.75, 2.75],
    ],
  };
  const handles = given.points.map(([x1, x2, k], row) =>
    picture.handle(`Row ${row + 1}, a ${k ? "triangle" : "circle"}`, [x1, x2], grid),
  );

  return () => {
    const points = handles.map(({ at }, row) => [...at, given.points[row][2]]);
    const evidence = python("hulls.evidence", points);
    const { witness, segment, state } = evidence;
    picture.draw((plane) => [
      rubberBands(plane, evidence),
      state && [boundary(plane, state, "new"), line(plane, segment, "dashed")],
      rows(plane, points),
      witness && star(plane, witness),
    ]);
    if (witness) {
      return [
        bold("The hulls meet, so no line can separate the classes."),
        ` The star, at ${pair(witness)}, is a mixture of circles and also a mixture of triangles.`,
      ];
    }
    const gap = numeral(Math.hypot(state[0][0], state[0][1]));
    return [
      bold("The hulls are apart, so a line separates the classes."),
      ` It cuts across the middle of the shortest segment between them, which is ${gap} long.`,
    ];
  };
};
