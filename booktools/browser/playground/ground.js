// Shade the plane from ground.py's lines, on each of which it is known where a class begins.
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import { tint } from "../../../perceptron_lib/stepper/drawing.js";

const mean = (nodes) => [0, 1].map((j) => nodes.reduce((sum, n) => sum + n[j], 0) / nodes.length);

/** Return each class's ground, and the boundary. A node is [i, j], counted in cells. */
export function traced(plane, lines) {
  const cells = lines.length / 2 - 1;
  const [across, up] = [lines.slice(0, cells + 1), lines.slice(cells + 1)];
  const classAt = ([i, j]) => across[j].findLast(([along]) => along <= i / cells)?.[1];
  const place = (node) =>
    plane.view.map(([low, high], j) => low + ((high - low) * node[j]) / cells);
  const path = (...nodes) => plane.path(nodes.map(place));

  /** Find where the class changes on the side of a cell that joins two nodes. */
  function crossing(a, b) {
    const middle = mean([a, b]);
    const axis = a[1] === b[1] ? 0 : 1;
    const changes = (axis ? up[a[0]] : across[a[1]]).slice(1);
    const offsets = changes.map(([along]) => along * cells - middle[axis]);
    const [offset = 0] = offsets.sort((p, q) => Math.abs(p) - Math.abs(q));
    return middle.with(axis, middle[axis] + Math.max(-0.5, Math.min(offset, 0.5)));
  }

  const shapes = plane.labels.map(() => "");
  let edges = "";
  function shadeMixed(corners, held) {
    const sides = corners.map((a, n) => {
      const [b, next] = [corners[(n + 1) % 4], held[(n + 1) % 4]];
      return { a, b, own: held[n], next, cut: held[n] !== next && crossing(a, b) };
    });
    const hub = mean(sides.map(({ cut }) => cut).filter(Boolean));
    for (const { a, b, own, next, cut } of sides) {
      shapes[own] += path(hub, a, cut || b);
      if (!cut) continue;
      shapes[next] += path(hub, cut, b);
      edges += path(hub, cut);
    }
  }

  const box = (from, to, j) => [
    [from, j],
    [to, j],
    [to, j + 1],
    [from, j + 1],
  ];
  for (let j = 0; j < cells; j++) {
    let from = 0; // Cells of one class are joined into a strip.
    for (let i = 0; i <= cells; i++) {
      const corners = box(i, i + 1, j);
      const held = corners.map(classAt);
      if (i < cells && held.every((k) => k === held[0])) continue;
      if (from < i) shapes[held[0]] += path(...box(from, i, j));
      if (i < cells) shadeMixed(corners, held);
      from = i + 1;
    }
  }
  const ground = shapes.map((d, k) => tint(plane, d, k));
  return [ground, svg("path", { class: "boundary new", "stroke-linecap": "round", d: edges })];
}
