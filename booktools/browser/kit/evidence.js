// Draw what hulls.py found, for the two figures that use it.
import { svg } from "../../../perceptron_lib/stepper/dom.js";
import { area, colour, line } from "./shapes.js";

export function rubberBands(plane, { hulls }) {
  return hulls.map((corners, k) =>
    svg(
      "g",
      { style: `color: ${colour(k)}` },
      area(plane, corners),
      line(plane, [...corners, corners[0]]),
    ),
  );
}
