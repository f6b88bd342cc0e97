// The view is the square that the board shows: [left edge, bottom edge, width].

export const MAX_COORDINATE = 1000;
export const DECIMALS = 3;
export const [NARROWEST, WIDEST] = [0.05, 4 * MAX_COORDINATE];

export const tidy = (value) => Number(value.toFixed(DECIMALS));

/** A point on the very edge is held, however the sum for that edge is rounded. */
export function holds(view, point) {
  return [0, 1].every((j) => Math.abs(point[j] - view[j] - view[2] / 2) <= view[2] / 2 + 1e-9);
}

/** The spacing to which pointers and arrow keys move a point: about a hundredth of the view. */
export function grainOf([, , size]) {
  const power = 10 ** Math.floor(Math.log10(size / 40));
  return Math.max(10 ** -DECIMALS, size / 40 >= 5 * power ? 5 * power : power);
}

function around(centre, width) {
  const size = Number(Math.max(NARROWEST, Math.min(width, WIDEST)).toPrecision(2));
  return [...centre.map((value) => tidy(value - size / 2)), size];
}

/** Frame the points, with room round them. */
export function fitted(points) {
  const ranges = [0, 1].map((j) => {
    const values = points.map((point) => point[j]);
    return [Math.min(...values), Math.max(...values)];
  });
  const span = Math.max(...ranges.map(([low, high]) => high - low)) || 2;
  return around(
    ranges.map(([low, high]) => (low + high) / 2),
    1.4 * span,
  );
}

export function widened([left, bottom, size]) {
  return around([left + size / 2, bottom + size / 2], 2 * size);
}

/** Keep the view if it shows every point, and otherwise frame them afresh. */
export function showing(view, points) {
  return points.every((point) => holds(view, point)) ? view : fitted(points);
}
