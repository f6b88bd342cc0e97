// Taps and drags on a picture, by mouse, pen or finger.

// How near, in pixels, a press must come to a thing to take hold of it.
const REACH = { touch: 22, mouse: 12, pen: 14 };
const DRAG_FROM = 5;

/**
 * Follow the pointer over `node`, which must outlast the drawings in it: a finger's events go
 * to the element that it first touched. Places are in pixels from its top left corner.
 *
 * `grab(place, reach)` returns the thing that a press there takes hold of, or undefined.
 * Then come `drag(thing, place, from)` for each move and `drop(thing)`, or else one
 * `tap(place, thing)`. A finger that holds nothing scrolls the page, as it does elsewhere.
 */
export function followPointer(node, { grab, drag, drop, tap }) {
  let press;
  const placeOf = (event) => {
    const box = node.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const thingAt = (event) => grab(placeOf(event), REACH[event.pointerType] ?? REACH.mouse);
  const on = (type, action) =>
    node.addEventListener(type, (event) => event.isPrimary !== false && action(event), {
      passive: false,
    });

  on("pointerdown", (event) => {
    if (event.button) return;
    press = { from: placeOf(event), thing: thingAt(event), dragged: false };
    node.setPointerCapture(event.pointerId);
  });
  on("touchstart", (event) => press?.thing !== undefined && event.preventDefault());
  on("pointermove", (event) => {
    if (!press) return node.classList.toggle("can-grab", thingAt(event) !== undefined);
    const [place, { from, thing }] = [placeOf(event), press];
    press.dragged ||= Math.hypot(place[0] - from[0], place[1] - from[1]) > DRAG_FROM;
    if (press.dragged && thing !== undefined) drag(thing, place, from);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, () => {
      const ended = press;
      press = undefined;
      if (ended?.dragged && ended.thing !== undefined) drop?.(ended.thing);
      else if (ended && !ended.dragged && type === "pointerup") tap?.(ended.from, ended.thing);
    });
  }
}

/** Return the index of the place nearest to `[x, y]`, if one is within reach. The last wins. */
export function nearest(places, [x, y], reach) {
  const gaps = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  const least = Math.min(...gaps);
  return least <= reach ? gaps.lastIndexOf(least) : undefined;
}

export const ARROW_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
