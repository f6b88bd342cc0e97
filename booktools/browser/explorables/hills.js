// Chapter 11: each remembered row raises a hill or digs a hollow, as wide as the kernel.
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import { contour } from "../kit/contour.js";
import {
  area,
  bold,
  circle,
  colour,
  count,
  label,
  line,
  numeral,
  range,
  rows,
  square,
} from "../kit/shapes.js";

const EDGE = 3;
const WIDTHS = [0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5];
const ALONG = range(121).map((k) => EDGE * (k / 60 - 1));

export default (figure, python, { points, iterations }) => {
  const map = figure.picture({
    ...{ view: square(-EDGE, EDGE), width: 360, title: "From above" },
    alt: "Two rings of rows, shaded by the score as a map is by height, with the boundary",
  });
  const side = figure.picture({
    ...{
      view: [
        [-EDGE, EDGE],
        [-1.6, 1.6],
      ],
      width: 340,
      title: "From the side, along the dashed line",
    },
    alt: "A thin curve for each remembered row, and a thick one for their sum, the score",
  });
  const show = (k) => numeral(WIDTHS[k]);
  const width = figure.slider("Width", {
    min: 0,
    max: WIDTHS.length - 1,
    step: 1,
    value: WIDTHS.indexOf(1),
    show,
  });

  return () => {
    const gamma = 1 / WIDTHS[width.value] ** 2;
    const { counts, wrong } = python("hills.train", points, gamma, iterations);
    const hills = points.flatMap(([z1, z2, k], row) =>
      counts[row] ? [{ z1, z2, k, peak: (2 * k - 1) * counts[row] }] : [],
    );
    const height = ({ z1, z2, peak }, [x1, x2]) =>
      peak * Math.exp(-gamma * ((x1 - z1) ** 2 + (x2 - z2) ** 2));
    const score = (place) => hills.reduce((sum, hill) => sum + height(hill, place), 0);
    map.draw((plane) => [
      contour(plane, score, 60, [0.1, 0.4, 0.7]),
      line(
        plane,
        [
          [-EDGE, 0],
          [EDGE, 0],
        ],
        "thin dashed",
      ),
      rows(plane, points, plane.unit / 13),
      hills.map(({ z1, z2 }) => circle(plane, [z1, z2], plane.unit / 7.5, "thin")),
    ]);
    const sums = ALONG.map((x1) => score([x1, 0]));
    const parts = hills.map((hill) => ALONG.map((x1) => height(hill, [x1, 0])));
    const scale =
      1.45 /
      Math.max(1, ...sums.map(Math.abs), ...parts.map((part) => Math.max(...part.map(Math.abs))));
    const curve = (heights) => ALONG.map((x1, k) => [x1, scale * heights[k]]);
    side.draw((plane) => [
      [0, 1].map((k) =>
        area(
          plane,
          [[-EDGE, 0], ...curve(sums.map((s) => (s > 0 === Boolean(k) ? s : 0))), [EDGE, 0]],
          "",
          colour(k),
        ),
      ),
      hills.map(({ k }, n) =>
        svg("g", { style: `color: ${colour(k)}` }, line(plane, curve(parts[n]), "thin")),
      ),
      line(
        plane,
        [
          [-EDGE, 0],
          [EDGE, 0],
        ],
        "thin dashed",
      ),
      line(plane, curve(sums), "firm"),
      label(plane, [-EDGE, -1.6], "score 0 is sea level", "quiet", [62, 11]),
    ]);
    return [
      `With g = ${numeral(gamma)}, it `,
      bold(`remembers ${hills.length} of the ${points.length} rows`),
      " (ringed). ",
      wrong.length
        ? `After ${iterations} iterations it still gets ${count(wrong.length, "row")} wrong.`
        : "It gets every training row right.",
    ];
  };
};
