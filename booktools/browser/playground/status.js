// The box that says how training ended, how far it has got, or why there is no result.
import { button, html } from "../../../perceptron_lib/stepper/dom.js";

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const work = ({ nUpdates, nIterations }) =>
  `${count(nUpdates, "update")} in ${count(nIterations, "iteration")}`;

function errors({ wrong, state: { points } }) {
  if (!wrong.length) return "Every point is right.";
  return `${wrong.length} of the ${points.length} points ${wrong.length === 1 ? "is" : "are"} wrong.`;
}

/** Explain a run that converges with points wrong, or gets all right without converging. */
function surprise({ converged, wrong, state }) {
  if (converged && wrong.length) {
    const blend = state.variant === "voted" ? "vote" : "mean";
    return `The last weights get every point right, but the ${blend} counts the earlier ones too.`;
  }
  return !converged && !wrong.length && "To converge, a whole iteration must make no update.";
}

function summary(result) {
  const { converged, wrong } = result;
  const mood = converged ? (wrong.length ? "mixed" : "good") : "bad";
  return [
    html("b", { class: mood }, converged ? "Converged" : "Not converged"),
    ` after ${work(result)}. `,
    html("span", { class: "errors" }, errors(result), " "),
    html("span", { class: "why" }, surprise(result)),
  ];
}

/** Writing the same words again would make a screen reader repeat them. */
function rewrite(node, ...content) {
  const words = html("span", {}, content);
  if (words.textContent !== node.textContent) node.replaceChildren(words);
}

export class Status {
  #action;

  constructor(onStop, onExact) {
    this.summary = html("p", { class: "summary", role: "status" });
    this.remedy = button("", () => this.#action(), { class: "primary" });
    this.task = html("span");
    this.bar = html("progress", { "aria-label": "Progress" });
    this.progress = html("div", { class: "progress" }, this.task, this.bar, button("Stop", onStop));
    this.pencilWords = html("p", { role: "status" });
    const exact = button("Work it out exactly", onExact);
    this.pencil = html("div", { class: "pencil" }, this.pencilWords, exact);
  }

  /** Show a `result`, or else a `notice`: its words, and perhaps a button's name and action. */
  show(result, [words, name, action] = []) {
    rewrite(this.summary, result ? summary(result) : words);
    this.remedy.hidden = Boolean(result) || !name;
    this.remedy.textContent = name ?? "";
    this.#action = action;
    const pencil = result?.pencil;
    this.pencil.hidden = !pencil;
    const difference =
      pencil &&
      `This is an older link, and it shows the result that it always gave. But rounding decides a \
tie in it. A pencil gives ${work(pencil)}, with ${count(pencil.wrong.length, "point")} wrong.`;
    rewrite(this.pencilWords, difference);
  }

  showProgress(task, done) {
    this.task.textContent = `${task}…`;
    this.bar.value = done;
  }
}
