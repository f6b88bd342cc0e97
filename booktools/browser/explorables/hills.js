// Chapter 11: each remembered row raises a hill or digs a hollow, as wide as the kernel.
import { between, box, spaced, sum } from "../kit/maths.js";
import { say } from "../kit/words.js";

const EDGE = 3;
const WIDTHS = [0.25, 0.3, 0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3];
const ALONG = spaced(-EDGE, EDGE, 120);
const SEA_LEVEL = [-EDGE, EDGE].map((x1) => [x1, 0]);

export default (figure, python, { points, fresh, iterations }) => {
  // The first two rows always cause updates, so the side view is cut through them.
  const [a, b] = points.map((point) => point.slice(0, 2));
  const cut = (along) => between(b, a, (along + 1.9) / Math.hypot(a[0] - b[0], a[1] - b[1]));
  const map = figure.picture({
    view: box(-EDGE, EDGE),
    title: "From above",
    alt: "Two rings of rows, shaded by the score as a map is by height, with the boundary",
  });
  const side = figure.picture({
    view: box(-EDGE, EDGE, -1.6, 1.6),
    title: "From the side, going up the dashed line",
    alt: "A thin curve for each remembered row, and a thick one for their sum, the score",
  });
  const notches = { range: [0, WIDTHS.length - 1], value: WIDTHS.indexOf(1) };
  const width = figure.slider("Width", { ...notches, show: (k) => WIDTHS[k] });

  return () => {
    const gamma = 1 / WIDTHS[width.value] ** 2;
    const { counts, wrong } = python("hills.train", points, gamma, iterations);
    const hills = points.map((point, row) => [...point, counts[row]]).filter((hill) => hill[3]);
    const height = ([z1, z2, k, size], x1, x2) =>
      (k ? size : -size) * Math.exp(-gamma * ((x1 - z1) ** 2 + (x2 - z2) ** 2));
    const score = ([x1, x2]) => sum(hills.map((hill) => height(hill, x1, x2)));
    map.draw((pen) => [
      pen.landscape(score, 50, [0.1, 0.4, 0.7]),
      pen.line("thin dashed", cut(-EDGE), cut(EDGE)),
      pen.points(points, pen.unit / 13),
      hills.map((hill) => pen.circle("thin", hill, pen.unit / 7.5)),
    ]);

    const total = ALONG.map(cut).map(score);
    const parts = hills.map((hill) => ALONG.map((along) => height(hill, ...cut(along))));
    const scale = 1.45 / Math.max(...total.map(Math.abs));
    const curve = (heights) => ALONG.map((x1, k) => [x1, scale * heights[k]]);
    const [sea, land] = [Math.min, Math.max].map((keep) => curve(total.map((s) => keep(s, 0))));
    side.draw((pen) => [
      [sea, land].map((part, k) => pen.area(`class-${k}`, SEA_LEVEL[0], ...part, SEA_LEVEL[1])),
      hills.map((hill, n) => pen.line(`thin faded class-${hill[2]}`, ...curve(parts[n]))),
      pen.line("thin dashed", ...SEA_LEVEL),
      pen.line("firm", ...curve(total)),
    ]);
    const right = fresh.filter((point) => score(point) > 0 === Boolean(point[2])).length;
    return say`It remembers ${hills.length} of the ${points.length}
      rows (ringed), and gets ${points.length - wrong.length} of those ${points.length} right. Of
      ${fresh.length} new rows, it gets <b>${right} right</b>.`;
  };
};
