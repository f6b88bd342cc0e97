// The landing page: a perceptron learns, and learns again when the reader adds a point.
import { rubberBands } from "../kit/evidence.js";
import {
  between,
  bold,
  boundary,
  circle,
  count,
  regions,
  rows,
  star,
  withMarker,
} from "../kit/shapes.js";

const VIEW = [
  [-3, 3],
  [-2, 2],
];
const MAX_POINTS = 200;
const FOUR = [
  [-1, -1, 0],
  [1, -1, 1],
  [-1, 1, 1],
  [1, 1, 0],
];
// The first updates are slow enough to follow, and each is quicker than the last.
const [FIRST_MS, HASTE] = [560, 0.88];
const HOPELESS_UPDATES = 16;

export default (figure, python, given) => {
  let points, before, state, ringed, mistakes, evidence, converged;

  function* learn() {
    let [pause, iterations] = [FIRST_MS, 1];
    while (!converged) {
      const run = python("rule.train", points, state, iterations, true);
      for (const update of run.updates) {
        if (evidence.witness && mistakes === HOPELESS_UPDATES) return;
        [before, state, ringed] = [state, update.state, points[update.row]];
        mistakes += 1;
        yield pause;
        pause *= HASTE;
      }
      converged = run.converged;
      iterations = Math.min(2 * iterations, Math.ceil(500 / points.length));
    }
  }

  function begin(newPoints, newState = given.start) {
    [points, before, state, mistakes] = [newPoints, newState, newState, 0];
    evidence = python("hulls.evidence", points);
    converged = !points.length;
    figure.animate(learn());
  }

  const picture = figure.picture({
    view: VIEW,
    width: 480,
    alt: "Circles and triangles, and the line that the perceptron has drawn between them",
  });
  const within = [
    [-2.875, 2.875],
    [-1.875, 1.875],
  ];
  picture.onTap("Where to add a point", [0, 0], { step: 1 / 16, within }, (place) => {
    const others = points.filter(([x1, x2]) => Math.hypot(x1 - place[0], x2 - place[1]) > 0.12);
    const adds = others.length === points.length && points.length < MAX_POINTS;
    begin(adds ? [...points, [...place, kind.value]] : others, state);
  });
  const kind = figure.choice("Add a", [withMarker(0, "circle"), withMarker(1, "triangle")]);
  const again = figure.button("", () => (figure.moving ? figure.stop() : begin(points)));
  again.style.minWidth = "7em";
  figure.button("Clear", () => begin([]));
  figure.button("Stump it", () => begin(FOUR));
  begin(given.points);

  return () => {
    const shown = [between(before[0], state[0], figure.progress)];
    again.textContent = figure.moving ? "Stop" : "Start again";
    picture.draw((plane) => [
      regions(plane, shown),
      evidence.witness && rubberBands(plane, evidence),
      boundary(plane, shown, "new"),
      rows(plane, points, points.length > 40 ? 5 : 6.5),
      figure.moving && ringed && circle(plane, ringed, 14, "x"),
      evidence.witness && star(plane, evidence.witness),
    ]);
    if (!points.length) return "Tap to place some circles, and then some triangles.";
    if (evidence.witness) {
      return [
        bold("No straight line can do this,"),
        " however long it tries. The star lies among the circles, and among the triangles too.",
        " Tap a point to take it away.",
      ];
    }
    const full = points.length === MAX_POINTS && " That is as many points as fit.";
    if (figure.moving)
      return [bold("Learning."), ` Mistake ${mistakes} is ringed. It moves the line.`];
    if (!converged) return [bold("Stopped"), ` after ${count(mistakes, "mistake")}.`];
    if (!mistakes) return [bold("Nothing to learn:"), " every point was right already.", full];
    return [
      bold("Every point is right,"),
      ` after ${count(mistakes, "mistake")}. Your turn.`,
      full,
    ];
  };
};
