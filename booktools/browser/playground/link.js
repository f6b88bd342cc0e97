// The state as the part of a link after "#". It holds numbers and choices, never code.
import { LABELS, MAX_POINTS, SETTINGS } from "./settings.js";
import { holds, MAX_COORDINATE, NARROWEST, WIDEST } from "./view.js";

const MAX_LENGTH = 12_000;
// A link with no mark is of version 1, which trained in floating point, and so still does.
const VERSION = "2";

export class LinkError extends Error {}

/** Return the address after "#", less any punctuation that a sentence has left on its end. */
export function fragmentOf(hash) {
  const plain = new URLSearchParams(`=${hash.slice(1).replaceAll("&", "%26")}`).get("");
  return plain.slice(0, [...plain].findLastIndex((letter) => /[a-z0-9]/i.test(letter)) + 1);
}

export function isStateLink(fragment) {
  return fragment.startsWith("state");
}

export function encode(state) {
  const settings = Object.keys(SETTINGS).map((name) => `${name}=${state[name]}`);
  const points = state.points.map((point) => point.join(",")).join("_");
  const mark = state.rounded ? [] : [`v=${VERSION}`];
  const body = [...mark, ...settings, `view=${state.view}`, `points=${points}`].join("&");
  return `state&${body}&check=${checksum(body)}`;
}

/** Catches a link that was cut short or mistyped, and would otherwise still make sense. */
function checksum(text) {
  return [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 999_983, 0);
}

function need(condition, fault) {
  if (!condition) throw new LinkError(`This link is damaged: ${fault}. Ask for it again, whole.`);
}

function triple(text, what, most) {
  const values = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  const sound = values.length === 3 && values.every((value) => Math.abs(value) <= most);
  need(sound, `${what} is not three numbers between −${most} and ${most}`);
  return values;
}

export function decode(fragment) {
  const tooLarge = `This link is too large: the playground holds up to ${MAX_POINTS} points.`;
  if (fragment.length > MAX_LENGTH) throw new LinkError(tooLarge);
  const fields = new URLSearchParams(fragment);
  const rows = fields.get("points") ? fields.get("points").split("_") : [];
  if (rows.length > MAX_POINTS) throw new LinkError(tooLarge);
  need(fields.has("check"), "its end is missing");
  if ((fields.get("v") ?? VERSION) !== VERSION) {
    throw new LinkError("This link is damaged, or comes from a newer playground than this one.");
  }

  const state = { rounded: !fields.has("v") };
  for (const [name, { options }] of Object.entries(SETTINGS)) {
    state[name] = options.find(([value]) => String(value) === fields.get(name))?.[0];
    need(state[name] !== undefined, `its “${name}” is not one that the playground offers`);
  }
  state.view = triple(fields.get("view") ?? "", "its view", WIDEST);
  need(state.view[2] >= NARROWEST, "its view is too small");
  state.points = rows.map((row, k) => {
    const [x1, x2, label] = triple(row, `point ${k + 1}`, MAX_COORDINATE);
    need(LABELS.includes(label), `point ${k + 1} has a label other than 0, 1 or 2`);
    need(holds(state.view, [x1, x2]), `point ${k + 1} lies outside the view`);
    return [x1, x2, label];
  });
  need(encode(state).endsWith(`&check=${fields.get("check")}`), "part of it has changed");
  return state;
}
