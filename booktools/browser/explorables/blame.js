// Chapter 12: one row goes forwards through the network, and its blame comes back.
import {
  asW,
  asX,
  between,
  bold,
  circle,
  label,
  line,
  numeral,
  pair,
  vector,
} from "../kit/shapes.js";

const INPUTS = [
  [1, 5.1],
  [1, 1.9],
];
const HIDDEN = [
  [5, 5.1],
  [5, 1.9],
];
const OUTPUT = [9, 3.5];
// The stages that follow the forward pass.
const [OUTPUT_BLAME, HIDDEN_BLAME, SLOPES] = [1, 2, 3];
const factor = (value) => (value < 0 ? `(${numeral(value)})` : numeral(value));

export default (figure, _python, { net, passes }) => {
  const picture = figure.picture({
    view: [
      [0, 10],
      [0, 7],
    ],
    width: 500,
    alt: "Two inputs, two hidden units and the output unit, with the numbers that pass between them",
  });
  const row = figure.choice(
    "Row",
    passes.map(({ x }) => pair(x)),
    { value: passes.length - 1 },
  );
  const stage = figure.player("Stage", SLOPES, 3500);

  function words({ x, y, h, score, blame, blames, slopes }) {
    const share = (k) => [
      `${factor(blame)} × `,
      asW(factor(net.v[k])),
      ` × ${factor(1 - h[k] ** 2)} ≈ `,
      bold(numeral(blames[k])),
    ];
    return [
      [
        bold("Forwards."),
        " The row ",
        asX(pair(x)),
        ` makes the hidden units say ${pair(h)}, and the score is ${numeral(score)}. The label is ${y > 0 ? "+1" : "−1"}, so the row is ${y * score > 0 ? "right" : "wrong"}.`,
      ],
      [
        bold("The output’s blame"),
        ` is ${numeral(blame)}. It is ${blame > 0 ? "positive, so the score should fall" : "negative, so the score should rise"}.`,
      ],
      [
        bold("Each hidden unit’s share"),
        " is that blame × its weight to the output × the slope of its tanh: ",
        share(0),
        " above, and ",
        share(1),
        " below.",
      ],
      [
        bold("A weight’s slope"),
        " is its unit’s blame × its input. ",
        slopes.flat().includes(0)
          ? "An input of 0 played no part, so its weights will not move."
          : "Both inputs are 1, so each weight’s slope is just that blame.",
      ],
    ][stage.position];
  }

  return () => {
    const pass = passes[row.value];
    const at = stage.position;
    stage.describe(["Forwards", "The output’s blame", "The hidden units’ blame", "The slopes"][at]);
    picture.draw((plane) => {
      /** A wire shows its weight, or its slope once that is known. Blame runs back along it. */
      const wire = (from, to, weight, slope, back, share) => [
        back
          ? vector(plane, between(to, from, 0.17), between(to, from, 0.83))
          : line(plane, [from, to], "quiet thin"),
        at === SLOPES
          ? label(plane, between(from, to, share), `slope ${numeral(slope)}`, "", [0, 11])
          : label(plane, between(from, to, share), `× ${numeral(weight)}`, "w", [0, 11]),
      ];
      const unit = (place, name, value, look, blame) => {
        const side = place[1] < OUTPUT[1] ? -1 : 1;
        return [
          circle(plane, place, 24, `solid ${look}`),
          label(plane, place, numeral(value), look),
          label(plane, place, name, "quiet", [0, 35 * side]),
          blame !== false &&
            label(
              plane,
              place,
              `blame ${numeral(blame)}`,
              "strong",
              place === OUTPUT ? [-8, -40] : [0, 52 * side],
            ),
        ];
      };
      return [
        HIDDEN.map((to, k) => [
          INPUTS.map((from, j) =>
            wire(from, to, net.W[k][j], pass.slopes[k][j], false, j === k ? 0.5 : 0.3),
          ),
          wire(to, OUTPUT, net.v[k], pass.outputSlopes[k], at === HIDDEN_BLAME, 0.5),
        ]),
        INPUTS.map((place, j) => unit(place, ["x₁", "x₂"][j], pass.x[j], "x", false)),
        HIDDEN.map((place, k) =>
          unit(place, ["h₁", "h₂"][k], pass.h[k], "", at >= HIDDEN_BLAME && pass.blames[k]),
        ),
        unit(OUTPUT, "score s", pass.score, "", at >= OUTPUT_BLAME && pass.blame),
      ];
    });
    return words(pass);
  };
};
