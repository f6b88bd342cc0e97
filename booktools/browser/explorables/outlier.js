// Chapter 9: one stray row throws the last line about, and hardly moves the averaged one.
import { box } from "../kit/maths.js";
import { count } from "../kit/words.js";

export default (figure, python, { points, outlier, iterations }) => {
  const pictures = ["last", "averaged"].map((kind) => {
    const alt = `Two clouds and one stray circle, with the boundary of the ${kind} weights`;
    return figure.picture({ view: box(-4, 4, -3, 3), title: `The ${kind} weights`, alt });
  });
  let stray = outlier;
  const grid = { step: 1 / 8, inset: 3 / 8, moved: (at) => (stray = at) };
  const handles = pictures.map((picture) => picture.handle("The outlier", stray, grid));
  const nRows = points.length + 1;
  const show = (place) => ({ 1: "first", [nRows]: "last" })[place] ?? `row ${place}`;
  const turn = figure.slider("Its place in order", { range: [1, nRows], value: nRows, show });

  return () => {
    const all = points.toSpliced(turn.value - 1, 0, [...stray, 0]);
    const ends = python("outlier.last_and_averaged", all, iterations);
    pictures.forEach((picture, k) => {
      handles[k].at = stray;
      picture.draw((pen) => [
        pen.regions(ends[k].state),
        pen.points(all),
        ends[k].wrong.map((row) => pen.circle("thin faded", all[row], 7)),
        pen.points([[...stray, 0]]),
      ]);
    });
    const [last, averaged] = ends.map(({ wrong }) => `<b>${count(wrong.length, "row")} wrong</b>`);
    return `After ${iterations} iterations, the last weights get ${last}, and the averaged weights get
      ${averaged}. Any wrong rows are ringed.`;
  };
};
