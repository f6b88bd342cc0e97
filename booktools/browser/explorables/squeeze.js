// Chapter 6: w must lie beyond a wall and inside a circle, and the wall catches up.
import { box, ORIGIN, onCircle, range, spaced } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

/** Fit the rows between the gap and the rim, so that R is 1 and the margin is the gap. */
function arrange(layout, gap) {
  return layout.map(([depth, height, k]) => {
    const x2 = height * Math.sqrt(1 - gap ** 2);
    return [(k ? 1 : -1) * (gap + depth * (Math.sqrt(1 - x2 ** 2) - gap)), x2, k];
  });
}

export default (figure, python, given) => {
  let points, updates, bound, gamma;
  const data = figure.picture({
    view: box(-1.15, 1.15),
    title: "The rows",
    alt: "Two classes inside a circle of radius 1, with a gap between them",
    width: 240,
    least: 104,
  });
  const space = figure.picture({
    view: box(-1, 1),
    title: "Where <w>w</w> may be",
    alt: "The arrow w, a wall that it must lie beyond, and a circle that it must lie within",
    width: 360,
    least: 196,
  });

  function train() {
    [gamma, bound] = [gap.value / 100, Math.floor(100 ** 2 / gap.value ** 2)];
    points = arrange(given.layout, gamma);
    ({ updates } = python("rule.train", points, [[0, 0, 0]], bound + 1, false));
    time.pause = Math.max(120, Math.min(700, 12_000 / bound));
    time.reset(bound + 1, updates.length);
  }
  const hundredths = { range: [10, 40], value: 100 * given.gap, show: (value) => value / 100 };
  const gap = figure.slider("margin γ", { ...hundredths, changed: train });
  const time = figure.player("Updates t", 1, 0);
  train();
  time.reset(bound + 1, 1);

  function words(t, w) {
    if (t > bound) return "the wall has left the circle, and <w>w</w> has nowhere to be.";
    const limits = say`the wall is at ${t * gamma}, and the circle’s radius is ${Math.sqrt(t)}.`;
    if (t * gap.value ** 2 === 100 ** 2) return `${limits} They touch, and one point is left.`;
    if (t > updates.length)
      return `${limits} Our run is over, but a longer one must be in the shade.`;
    return say`${limits} The shadow of <w>w</w> on u is <w>${w[0]}</w>, and its length is
      <w>${Math.hypot(...w)}</w>.`;
  }

  return () => {
    const t = time.position;
    const path = [ORIGIN, ...updates.slice(0, t).map(({ state }) => state[0].slice(0, 2))];
    const [w, wall, radius, running] = [path.at(-1), t * gamma, Math.sqrt(t), t <= updates.length];
    const half = Math.acos(Math.min(1, wall / radius || 0));
    // Past the end of the run, the view draws back to keep the circle in sight.
    const edge = 1.22 * Math.sqrt(Math.max(t, updates.length));
    space.view = box(-edge, edge);
    time.describe(`${count(t, "update")}, of at most ${bound}`);
    data.draw((pen) => [
      pen.box("quiet", -gamma, gamma, -2, 2),
      pen.circle("thin quiet", ORIGIN, pen.unit),
      pen.boundary([[...w, 0]]),
      pen.points(points),
      t > 0 && running && pen.circle("x firm", points[updates[t - 1].row], 9),
    ]);
    space.draw((pen) => [
      pen.line("faint", [-edge, 0], [edge, 0]),
      // The earlier circles crowd together, while the earlier walls keep their even spacing.
      range(t).map((k) => [
        pen.circle("faint", ORIGIN, Math.sqrt(k) * pen.unit),
        pen.line("quiet thin", [k * gamma, -edge], [k * gamma, -0.93 * edge]),
      ]),
      pen.area("w", ...spaced(-half, half, 40).map((angle) => onCircle(angle, radius))),
      pen.circle("dashed", ORIGIN, radius * pen.unit),
      pen.line("", [wall, -edge], [wall, edge]),
      pen.text("", [wall, edge], "wall: tγ", -27, -9),
      pen.text("", [-edge, -edge], "circle: R√t", 36, 10),
      pen.text("quiet", [edge, 0], "u", -8, 10),
      pen.line("x thin", ...path),
      pen.arrow(running ? "w" : "w faded", ORIGIN, w, t > 0 && running && "w"),
    ]);
    return `<b>This run makes ${count(updates.length, "update")}, and the bound is ${bound}.</b>
      At t = ${t}, ${words(t, w)}`;
  };
};
