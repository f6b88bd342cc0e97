// Chapter 9: one stray row throws the last line about, and hardly moves the averaged one.
import { bold, boundary, count, regions, rows } from "../kit/shapes.js";

export default (figure, python, { points, outlier, iterations }) => {
  const picture = figure.picture({
    view: [
      [-4, 4],
      [-3, 3],
    ],
    width: 480,
    alt: "Two clouds and one stray circle, with the last boundary and the averaged boundary",
  });
  const within = [
    [-3.75, 3.75],
    [-2.75, 2.75],
  ];
  const stray = picture.handle("The outlier", outlier, { step: 1 / 8, within });
  const nRows = points.length + 1;
  const show = (place) => ({ 1: "first", [nRows]: "last" })[place] ?? `row ${place}`;
  const turn = figure.slider("It comes", { min: 1, max: nRows, step: 1, value: nRows, show });

  return () => {
    const all = points.toSpliced(turn.value - 1, 0, [...stray.at, 0]);
    const [last, averaged] = python("outlier.last_and_averaged", all, iterations);
    picture.draw((plane) => [
      regions(plane, averaged.state),
      boundary(plane, averaged.state, "new"),
      boundary(plane, last.state, "last"),
      rows(plane, points),
      rows(plane, [[...stray.at, 0]]),
    ]);
    const errors = ({ wrong }) => bold(`${count(wrong.length, "row")} wrong`);
    return [
      [`After ${iterations} iterations, the last weights (dashed) get `, errors(last)],
      [". The averaged weights (solid) get ", errors(averaged), "."],
    ];
  };
};
