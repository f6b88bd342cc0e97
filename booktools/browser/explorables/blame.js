// Chapter 12: one row goes forwards through the network, and its blame comes back.
import { between, box } from "../kit/maths.js";
import { factor, say } from "../kit/words.js";

const [INPUTS, HIDDEN] = [1, 5].map((across) => [5.1, 1.9].map((up) => [across, up]));
const OUTPUT = [9, 3.5];
const STAGES = ["forwards", "output", "hidden", "weights"];

const FLAT = "The lower unit is where tanh is nearly flat, so it could change little.";

const WORDS = {
  forwards: ({ x, h, score }) =>
    say`<b>Forwards.</b> Each hidden unit adds up its inputs times their weights, and takes the tanh.
      For the row <x>${x}</x> that gives ${h}. Times their weights, those add up to a score of
      ${score}.`,
  output: ({ y, score, blame }) =>
    say`<b>The output’s blame</b> is the push, 1 / (1 + exp(ys)), times −y. With the label y = ${y} and the score
      s = ${score}, that is <b>${blame}</b>. A higher score would ${blame > 0 ? "raise" : "lower"} the
      loss, so the score should ${blame > 0 ? "fall" : "rise"}.`,
  hidden: ({ h, blame, blames }, { v }) => {
    const share = (k) =>
      say`${factor(blame)} × <w>${factor(v[k])}</w> × ${1 - h[k] ** 2} ≈ <b>${blames[k]}</b>`;
    return say`<b>A hidden unit’s blame</b> is the output’s blame × its weight to the output × (1 − h²): ${share(0)}
      above, and ${share(1)} below. ${h[1] > 0.9 && FLAT}`;
  },
  weights: ({ x }) =>
    say`<b>A weight’s slope</b> is its unit’s blame times its input, and a bias’s slope is the blame
      itself. Each will move against its slope.
      ${x.includes(0) && "An input of 0 played no part, so its weights stay as they are."}`,
};

/** A wire's number stands clear of it, on the side away from the middle. */
const rise = (from, to) => (from[1] + to[1] === 2 * OUTPUT[1] ? 0 : from[1] > OUTPUT[1] ? 13 : -13);

function unit(pen, place, name, value, blame) {
  const side = place[1] < OUTPUT[1] ? -1 : 1;
  const look = INPUTS.includes(place) ? "x" : "";
  const offset = place === OUTPUT ? [-12, -60] : [0, 52 * side];
  return [
    pen.circle(`solid ${look}`, place, 24),
    pen.text(look, place, say`${value}`),
    pen.text("quiet", place, name, 0, 35 * side),
    blame !== false && pen.text("strong", place, say`blame ${blame}`, ...offset),
  ];
}

export default (figure, _python, { networks }) => {
  const alt = "Two inputs, two hidden units and the output, with the numbers between them";
  const picture = figure.picture({ view: box(0, 10, 0, 7), width: 460, alt });
  const step = figure.choice("Stage", STAGES);
  const faces = networks[0].passes.map(({ x }) => say`${x}`);
  const row = figure.choice("Row", faces, { value: faces.length - 1 });
  const show = (k) => networks[k].net.v[0];
  const notches = { range: [0, networks.length - 1], value: networks.length - 2, show };
  const weight = figure.slider("<w>v₁</w>", notches);

  return () => {
    const { net, passes } = networks[weight.value];
    const [pass, stage] = [passes[row.value], STAGES[step.value]];
    const reached = (name) => step.value >= STAGES.indexOf(name);
    picture.draw((pen) => {
      const wire = (from, to, weight, slope, share = 0.5) => [
        stage === "hidden" && to === OUTPUT
          ? pen.arrow("", between(to, from, 0.18), between(to, from, 0.82))
          : pen.line("quiet thin", from, to),
        reached("weights")
          ? pen.text("", between(from, to, share), say`slope ${slope}`, 0, rise(from, to))
          : pen.text("w strong", between(from, to, share), say`× ${weight}`, 0, rise(from, to)),
      ];
      return [
        HIDDEN.map((to, k) => [
          INPUTS.map((from, j) =>
            wire(from, to, net.W[k][j], pass.slopes[k][j], j === k ? 0.5 : 0.3),
          ),
          wire(to, OUTPUT, net.v[k], pass.outputSlopes[k]),
        ]),
        INPUTS.map((at, j) => unit(pen, at, ["x₁", "x₂"][j], pass.x[j], false)),
        HIDDEN.map((at, k) =>
          unit(pen, at, ["h₁", "h₂"][k], pass.h[k], reached("hidden") && pass.blames[k]),
        ),
        unit(pen, OUTPUT, "score s", pass.score, reached("output") && pass.blame),
      ];
    });
    return WORDS[stage](pass, net);
  };
};
