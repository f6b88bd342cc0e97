// A figure's words are plain strings, in which <b>, <w> and <x> mark bold, weights and rows.
import { numeral } from "../../../perceptron_lib/stepper/arithmetic.js";
import { html } from "../../../perceptron_lib/stepper/dom.js";
import { marker, swatch } from "../../../perceptron_lib/stepper/drawing.js";

function written(value) {
  if (Array.isArray(value)) return `(${value.map(written).join(", ")})`;
  return typeof value === "number" ? numeral(value) : value || "";
}

/** A tag for templates, which rounds numbers, brackets lists and leaves out what is false. */
export const say = (parts, ...values) => String.raw({ raw: parts }, ...values.map(written));
/** A number, with "about" before it if it has been rounded. */
export const about = (value) =>
  say`${Math.abs(value - value.toFixed(2)) > 1e-9 && "about "}${value}`;
export const factor = (value) => (value < 0 ? say`(${value})` : say`${value}`);
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const withMarker = (k, words) => [swatch(marker(k, [14, 8], 5.5)), words];

/** Turn those three marks into elements. Everything else stays text. */
export function marked(words) {
  return words
    .replace(/\s*\n\s*/g, " ")
    .trim()
    .split(/<([bwx])>(.*?)<\/\1>/)
    .map((part, k, parts) => {
      if (k % 3 === 0) return part;
      return k % 3 === 1 && html("b", { class: part }, parts[k + 1]);
    });
}
