// Chapter 7: a separating line or a shared point, and never both.
import { box } from "../kit/maths.js";
import { about, say } from "../kit/words.js";

/** Join the witness to the rows of one class that mix to make it, and write their shares. */
function recipe(pen, parts, k, witness) {
  return parts
    .filter(([, , share]) => share > 0.005)
    .map(([x1, x2, share]) => [
      pen.line(`thin dashed class-${k}`, [x1, x2], witness),
      pen.text(
        "strong",
        [x1, x2],
        `${Math.round(100 * share)}%`,
        0,
        x2 > 2.2 || (k && x2 > -2.2) ? -24 : 24,
      ),
    ]);
}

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
    const { witness, mixtures, crossed, segment, state } = evidence;
    picture.draw((pen) => {
      const { bands, star } = pen.evidence(evidence);
      const apart = state && [pen.boundary(state), pen.line("dashed", ...segment)];
      const recipes = mixtures?.map((parts, k) => recipe(pen, parts, k, witness));
      return [bands, apart, recipes, pen.points(points), star];
    });
    if (witness) {
      return say`<b>The hulls meet, so no line can separate the classes.</b> The star is a
        witness: mix the circles in the shares shown, or the triangles in theirs, and you get that
        same point. ${crossed && "Here no point is inside the other hull, as in XOR."}`;
    }
    return say`<b>The hulls are apart, so a line separates the classes.</b> It cuts across the middle
      of the shortest segment between them, whose length is ${about(Math.hypot(...state[0].slice(0, 2)))}.`;
  };
};
