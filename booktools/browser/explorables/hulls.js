// Chapter 7: a separating line or a shared point, and never both.
import { box } from "../kit/maths.js";
import { about, say } from "../kit/words.js";

export default (figure, python, given) => {
  const alt = "Circles and triangles, each class wrapped in its convex hull";
  const picture = figure.picture({ view: box(-4, 4, -3, 3), width: 480, alt });
  const handles = given.points.map(([x1, x2, k], row) => {
    const name = `Row ${row + 1}, a ${k ? "triangle" : "circle"}`;
    return picture.handle(name, [x1, x2], { step: 1 / 8, inset: 3 / 8 });
  });

  return () => {
    const points = handles.map(({ at }, row) => [...at, given.points[row][2]]);
    const evidence = python("hulls.evidence", points);
    const { witness, segment, state } = evidence;
    picture.draw((pen) => {
      const { bands, star } = pen.evidence(evidence);
      const apart = state && [pen.boundary(state), pen.line("dashed", ...segment)];
      return [bands, apart, pen.points(points), star];
    });
    if (witness) {
      return say`<b>The hulls meet, so no line can separate the classes.</b> The star is a
        witness: a mixture of circles that is also a mixture of triangles.`;
    }
    return say`<b>The hulls are apart, so a line separates the classes.</b> It cuts across the middle
      of the shortest segment between them, whose length is ${about(Math.hypot(...state[0].slice(0, 2)))}.`;
  };
};
