// Chapter 8: each region of weight space is one labelling, and a new row cuts two of them.
import { box, ORIGIN, onCircle, spaced } from "../kit/maths.js";
import { count } from "../kit/words.js";

const GRID = { step: 0.25, inset: 0.75 };
const signs = (labels) => labels.map((k) => ["−", "+"][k] ?? "0");
const wall = ([x1, x2]) => [-40, 40].map((far) => [-far * x2, far * x1]);

/** A wedge, with its labelling written in it if there is room. */
function wedge(pen, { start, end, labels, halved }) {
  const rim = spaced(start, end, 4).map((angle) => onCircle(angle, 9));
  const middle = (start + end) / 2;
  const [wide, tall] = [11 * labels.length, 12];
  const across = wide * Math.abs(Math.sin(middle)) + tall * Math.abs(Math.cos(middle));
  const fits = across < 3.2 * pen.unit * (end - start);
  const words = fits && pen.text("strong", onCircle(middle, 3.1), signs(labels).join("\u2009"));
  return [halved && pen.area("x", ORIGIN, ...rim), words];
}

export default (figure, python, given) => {
  const shape = { view: box(-4, 4), width: 350 };
  const alts = ["The rows, labelled by w", "All possible weights, cut by a line for each row"];
  const data = figure.picture({ ...shape, title: "The rows: x₁ across, x₂ up", alt: alts[0] });
  const space = figure.picture({ ...shape, title: "Weight space: w₁ across, w₂ up", alt: alts[1] });
  const old = given.rows.slice(0, 2);
  const x = data.handle("The newest row x", given.rows[2], GRID);
  const w = space.handle("The weights w", given.w, GRID);
  const add = figure.button("Add a row", () => {
    if (old.length + 1 < given.rows.length) x.at = given.rows[old.push(x.at)];
  });
  const remove = figure.button("Take one away", () => {
    if (old.length > 1) x.at = old.pop();
  });

  return () => {
    const rows = [...old, x.at];
    const wedges = python("weight_space.one_more_row", rows);
    const labels = python("weight_space.labelling", rows, w.at);
    add.setAttribute("aria-disabled", rows.length === given.rows.length);
    remove.setAttribute("aria-disabled", old.length === 1);
    data.draw((pen) => [
      pen.regions([[...w.at, 0]]),
      pen.arrow("w", ORIGIN, w.at, "w"),
      pen.arrow("x", ORIGIN, x.at, "x"),
      rows.map((row, k) => [
        labels[k] === null ? pen.circle("solid", row, 6) : pen.points([[...row, labels[k]]]),
        k < old.length && pen.text("", row, `${k + 1}`, 13, 9),
      ]),
    ]);
    space.draw((pen) => [
      wedges.map((region) => wedge(pen, region)),
      old.map((row) => pen.line("quiet", ...wall(row))),
      pen.line("x firm", ...wall(x.at)),
      rows.map(([x1, x2], k) => {
        const end = onCircle(Math.atan2(x1, -x2), 3.7);
        return k < old.length
          ? pen.text("name quiet", end, `${k + 1}`)
          : pen.text("name x", end, "x");
      }),
      pen.arrow("w", ORIGIN, w.at, "w"),
    ]);
    const tie = labels.includes(null) ? ", where 0 is a tie" : "";
    const yours = `This <w>w</w> labels the rows ${signs(labels).join("\u00a0")}${tie}.`;
    if (!rows.every(([x1, x2]) => x1 || x2)) {
      return `A row at the origin always scores 0, so no labelling is separable. ${yours}`;
    }
    const cut = wedges.filter(({ halved }) => halved).length / 2;
    const effect = cut
      ? `The line of <x>x</x> cuts ${cut} of the ${wedges.length - cut} old slices in two (shaded).`
      : "<x>x</x> is in line with an old row and the origin, so it cuts nothing.";
    const tally = `${wedges.length} slices, out of ${2 ** rows.length} labellings`;
    return `${effect} <b>${count(rows.length, "row")} make ${tally}.</b> ${yours}`;
  };
};
