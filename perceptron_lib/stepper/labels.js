// Move a picture's labels off its points, its arrows and one another.
import { svg } from "./dom.js";

const MARGIN = 1.5;
const STRIDE = 3;
const TURNS = 24;
// In pixels of distance: how far a label goes to keep off a line, and how far without a leader.
const LINE_COST = 15;
const NEAR = 12;

/**
 * Write `words` centred on `place`. `placeLabels` may move them, and keeps them as near as
 * it can to `subject`, which is the [x, y, radius] of what they name, if they name anything.
 */
export function label(words, [x, y], { kind = "", subject } = {}) {
  const look = { class: `label ${kind}`, "text-anchor": "middle", dy: "0.35em" };
  return svg("text", { x, y, ...look, ...(subject && { "data-subject": subject }) }, words);
}

/** A box is [x, y, half its width, half its height], with x and y at its centre. */
function boxOf(node) {
  const { x, y, width, height } = node.getBBox();
  const { a = 1, d = 1, e = 0, f = 0 } = node.transform.baseVal.consolidate()?.matrix ?? {};
  return [e + a * (x + width / 2), f + d * (y + height / 2), (a * width) / 2, (d * height) / 2];
}

/** Cover a line with small boxes, since one box round a slanting line is mostly empty. */
function boxesAlong(path) {
  const length = Math.ceil(path.getTotalLength() / (2 * STRIDE));
  return Array.from({ length }, (_, k) => {
    const { x, y } = path.getPointAtLength(2 * STRIDE * k);
    return [x, y, 1, 1];
  });
}

const touch = (a, b) => [0, 1].every((j) => Math.abs(a[j] - b[j]) < a[j + 2] + b[j + 2] + MARGIN);

/** Give the point of a box that is nearest to a place. */
const nearest = (box, place) =>
  [0, 1].map((j) => Math.max(box[j] - box[j + 2], Math.min(place[j], box[j] + box[j + 2])));

/** Find the best place for a box, trying wider and wider circles round its subject. */
function bestPlace(box, [x, y, radius], frame, solids, lines) {
  const [, , ...halves] = box;
  const room = [...frame.slice(0, 2), ...halves.map((half, j) => frame[j + 2] - half - MARGIN)];
  if (Math.min(...room.slice(2)) < 0) return undefined;
  const preferred = Math.atan2(box[1] - y, box[0] - x);
  let best = { cost: 2 * frame[2] };
  for (let gap = 0; gap < best.cost; gap += STRIDE) {
    for (let turn = 1 - TURNS / 2; turn <= TURNS / 2; turn++) {
      const angle = preferred + (2 * Math.PI * turn) / TURNS;
      const reach = halves.map((half) => (radius && half) + radius + gap);
      const centre = [x + reach[0] * Math.cos(angle), y + reach[1] * Math.sin(angle)];
      const place = [...nearest(room, centre), ...halves];
      const hits = (other) => touch(place, other);
      const cost = gap + Math.abs(turn) / 4;
      if (cost >= best.cost || solids.some(hits)) continue;
      const total = cost + (lines.some(hits) ? LINE_COST : 0);
      if (total < best.cost) best = { place, cost: total };
    }
  }
  return best.place;
}

/** Join a label to its subject, unless it is plain what it names. */
function leader(place, [x, y, radius]) {
  const [x2, y2] = nearest(place, [x, y]);
  const length = Math.hypot(x2 - x, y2 - y);
  if (length < radius + NEAR) return [];
  const [x1, y1] = [x + ((x2 - x) * radius) / length, y + ((y2 - y) * radius) / length];
  return [svg("line", { class: "leader", x1, y1, x2, y2 })];
}

/**
 * Place the labels of a picture, once it is drawn and on the page. The widest chooses
 * first. They stay in the frame of its axes, and off whatever has the class "solid" too.
 * One for which there is no room is left out.
 */
export function placeLabels(picture) {
  const all = (selector) => [...picture.querySelectorAll(selector)];
  const frame = boxOf(picture.querySelector(".frame") ?? picture);
  const solids = all(".marker, .ring, .arrow .head, .solid").map(boxOf);
  solids.push(...all(".arrow path:not(.head)").flatMap(boxesAlong));
  const lines = all(".boundary").flatMap(boxesAlong);
  const labels = all(".label").map((node) => [node, boxOf(node)]);
  for (const [text, box] of labels.sort(([, a], [, b]) => b[2] - a[2])) {
    const subject = text.dataset.subject?.split(",").map(Number);
    const place = bestPlace(box, subject ?? [box[0], box[1], 0], frame, solids, lines);
    text.style.visibility = place ? "" : "hidden";
    if (!place) continue;
    text.setAttribute("transform", `translate(${place[0] - box[0]} ${place[1] - box[1]})`);
    if (subject) text.before(...leader(place, subject));
    solids.push(place);
  }
}
