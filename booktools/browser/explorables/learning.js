// The landing page: a perceptron learns, and learns again when the reader adds a point.
import { between, box } from "../kit/maths.js";
import { count, withMarker } from "../kit/words.js";

const MAX_POINTS = 200;
// The first updates are slow enough to follow, and each is quicker than the last.
const [FIRST_MS, HASTE] = [650, 0.87];
const HOPELESS_UPDATES = 14;

export default (figure, python, given) => {
  let points, before, state, ringed, mistakes, evidence, converged;
  let taps = 0;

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
      // A thin gap takes thousands of iterations. No one call may hold up the page.
      iterations = Math.min(2 * iterations, Math.ceil(500 / points.length));
    }
  }

  function begin(newPoints, newState = given.start) {
    [points, before, state, mistakes] = [newPoints, newState, newState, 0];
    evidence = python("hulls.evidence", points);
    converged = !points.length;
    figure.animate(learn());
  }

  const alt = "Circles and triangles, and the line that the perceptron has drawn between them";
  const picture = figure.picture({ view: box(-3, 3, -2, 2), width: 480, alt });
  picture.onTap("Where to add a point", given.hint, { step: 1 / 16, inset: 1 / 8 }, ([x1, x2]) => {
    const others = points.filter((point) => Math.hypot(point[0] - x1, point[1] - x2) > 0.13);
    const adds = others.length === points.length && points.length < MAX_POINTS;
    taps += 1;
    begin(adds ? [...points, [x1, x2, kind.value]] : others, state);
  });
  const kind = figure.choice("Add a", [withMarker(0, "circle"), withMarker(1, "triangle")]);
  figure.button("Clear", () => begin([]));
  const again = figure.button("", () => (figure.moving ? figure.stop() : begin(points)));
  again.style.minWidth = "7.5em";
  figure.button("An impossible four", () => begin(given.four));
  begin(given.points);

  function words() {
    const after = `after ${count(mistakes, "mistake")}`;
    if (!points.length) return "Can you place two circles and two triangles that no line can sort?";
    if (evidence.witness) {
      return `<b>No straight line can do this,</b> however long it tries. The circles’
        outline meets the triangles’ at the star. Tap a point to remove it.`;
    }
    if (figure.moving) return `<b>Learning.</b> Mistake ${mistakes}, ringed, moves the line.`;
    if (!converged) return `<b>Stopped</b> ${after}.`;
    if (points.length === MAX_POINTS) return "<b>Every point is right,</b> and no more will fit.";
    if (!mistakes) return "<b>No mistake, so nothing moves.</b> Every point was right already.";
    const dare = taps && points.length > 4 ? " Now press Clear, and stump it with only four." : "";
    return `<b>Every point is right,</b> ${after}.${dare}`;
  }

  return () => {
    const hinting = !taps && !figure.moving && points === given.points;
    again.textContent = figure.moving ? "Stop" : "Learn again";
    picture.draw((pen) => {
      const { bands, star } = pen.evidence(evidence);
      return [
        points.length > 0 && pen.regions([between(before[0], state[0], figure.progress)]),
        star && bands,
        pen.points(points, points.length > 40 ? 5 : 6.5),
        figure.moving && pen.circle("x firm", ringed, 14),
        star,
        hinting && pen.circle("dashed", given.hint, 13),
        hinting && pen.text("strong", given.hint, "tap here", 44),
      ];
    });
    return words();
  };
};
