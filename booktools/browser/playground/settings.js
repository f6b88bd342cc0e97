// The playground's settings: what each may be, and the form that changes them.
import { html } from "../../../perceptron_lib/stepper/dom.js";

const numbers = (...values) => values.map((value) => [value, String(value)]);

export const MAX_POINTS = 200;
export const LABELS = [0, 1, 2];
export const SETTINGS = {
  variant: {
    label: "Variant",
    options: [
      ["plain", "Plain"],
      ["pocket", "Pocket"],
      ["averaged", "Averaged"],
      ["voted", "Voted"],
      ["quadratic", "Quadratic kernel"],
      ["gaussian", "Gaussian kernel"],
    ],
  },
  bias: {
    label: "Bias",
    options: [
      ["on", "On"],
      ["off", "Off"],
    ],
  },
  tie: {
    label: "A score of 0",
    options: [
      ["mistake", "Is a mistake"],
      ["negative", "Is negative"],
      ["positive", "Is positive"],
    ],
  },
  rate: { label: "Learning rate", options: numbers(0.01, 0.1, 0.25, 0.5, 1, 2, 10) },
  limit: { label: "Most iterations", options: numbers(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) },
  order: {
    label: "Order of rows",
    options: [
      ["listed", "As added"],
      ["shuffled", "Shuffled"],
    ],
  },
  seed: { label: "Seed for shuffling", options: numbers(0, 1, 2, 3, 4, 5, 6, 7, 8, 9) },
};

export function labelsIn(points) {
  return LABELS.filter((label) => points.some((point) => point[2] === label));
}

export function field(label, control) {
  return html("label", {}, html("span", {}, label), control);
}

export function menu(options, choose) {
  const items = options.map(([value, text]) => html("option", { value }, text));
  const select = html("select", {}, items);
  select.addEventListener("change", () => choose(options[select.selectedIndex][0]));
  return select;
}

export function settingsForm(change) {
  const menus = {};
  const fields = Object.entries(SETTINGS).map(([name, { label, options }]) => {
    menus[name] = menu(options, (value) => change({ [name]: value }));
    return field(label, menus[name]);
  });
  return {
    node: html("div", { class: "settings", role: "group", "aria-label": "Settings" }, fields),
    show(state) {
      for (const [name, select] of Object.entries(menus)) select.value = state[name];
      menus.seed.parentNode.hidden = state.order !== "shuffled";
      // With three classes the first of the top scores wins, whatever this says.
      menus.tie.disabled = labelsIn(state.points).length > 2;
    },
  };
}
