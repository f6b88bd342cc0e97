// Put one update into words. Every number and every verdict comes from Python.
import { html } from "./dom.js";
import { isCrowded } from "./drawing.js";
import { rounding } from "./rounding.js";

export { numeral } from "./rounding.js";

const APPROXIMATE =
  "A line with ≈ is approximate: its result depends on digits that are not shown.";

// These give a symbol or a number the colour of w, or of x.
const ofW = (...content) => html("span", { class: "w" }, content);
const ofX = (...content) => html("span", { class: "x" }, content);

/** Keep each part of a formula whole, so that a narrow screen breaks between them. */
function formula(...parts) {
  const pieces = parts.filter(Boolean).map((part) => [html("span", {}, part), " "]);
  return html("div", { class: "formula" }, pieces);
}

function entry(term, ...content) {
  return [html("dt", {}, term), html("dd", {}, content)];
}

function verdict(run, step) {
  const [label, prediction] = [run.classes[step.label], run.classes[step.prediction]];
  const binary = run.classes.length === 2;
  if (step.tied && run.tieIsMistake) {
    return "A score of exactly 0 counts as a mistake, whatever the label.";
  }
  if (step.prediction === step.label) {
    return `The prediction, ${prediction}, is right, but does not clear the margin of ${run.margin}.`;
  }
  let reason = `The score is ${step.scores[0] > 0 ? "above" : "below"} 0`;
  if (!binary) reason = `Class ${prediction} scores highest`;
  if (step.tied) reason = binary ? "The score is exactly 0" : "The first of the top scores wins";
  return `${reason}, so the prediction is ${prediction}. The label is ${label}: a mistake.`;
}

export function heading(run, step) {
  const [number, total] = [step.number, run.nUpdates].map((n) => n.toLocaleString("en"));
  return `Update ${number} of ${total}, in iteration ${step.iteration.toLocaleString("en")}`;
}

/** The classes whose scores are shown: in a crowd, the two that change and the next best. */
function featured(run, { scores, label, rival }) {
  const all = [...scores.keys()];
  if (!isCrowded(run)) return all;
  const others = all.filter((k) => k !== label && k !== rival);
  return [label, rival, others.reduce((best, k) => (scores[k] > scores[best] ? k : best))];
}

/** List the sums of a step: the scores before and after, and each vector's change. */
function sumsOf(run, step, shown) {
  const inputs = [...step.x, 1].slice(0, run.hasBias ? 3 : 2);
  const scores = (state, results) =>
    shown.map((k) => ({ k, products: inputs.map((x, j) => [state[k][j], x]), result: results[k] }));
  const change = (k, sign) =>
    inputs.map((x, j) => {
      const products = [[step.before[k][j]], [sign * run.rate, x]];
      return { k, sign, products, result: step.after[k][j], isReused: true };
    });
  return {
    before: scores(step.before, step.scores),
    after: scores(step.after, step.newScores),
    changes:
      run.classes.length === 2
        ? [change(0, step.label ? 1 : -1)]
        : [change(step.label, 1), change(step.rival, -1)],
  };
}

/**
 * Return the working `before` the update, the working `after` it, and both as `speech`.
 * With two classes, `scores` has the score before and after, as the working shows it.
 */
export function arithmetic(run, step) {
  const shown = featured(run, step);
  const nHidden = step.scores.length - shown.length;
  const sums = sumsOf(run, step, shown);
  const { term, result, checksOut } = rounding(Object.values(sums).flat(2), run.decimals);
  const factor = (value) => (value < 0 ? `(${term(value)})` : term(value));
  const pair = ([first, second]) => `(${term(first)}, ${term(second)})`;
  const checks = (...parts) => parts.flat(2).every(checksOut);
  const total = (...parts) => {
    const text = parts.map(result).join(", ");
    return parts.length > 1 ? `(${text})` : text;
  };
  const equals = (parts, paint = String) => [
    checks(parts) ? "= " : "≈ ",
    html("b", {}, paint(total(...parts))),
  ];
  const caveat = (...parts) => !checks(...parts) && html("dd", {}, APPROXIMATE);
  const binary = run.classes.length === 2;
  const of = (symbol, k) => [symbol, !binary && html("sub", {}, run.classes[k])];
  const label = run.classes[step.label];

  const rest = nHidden
    ? `The other ${nHidden} classes score no higher than class ${run.classes[shown.at(-1)]}. `
    : "";
  const scoring = (sum) => {
    const [[w1, x1], [w2, x2], bias] = sum.products;
    return formula(
      [of("s", sum.k), " = ", ofW(term(w1)), " × ", ofX(factor(x1))],
      ["+ ", ofW(factor(w2)), " × ", ofX(factor(x2))],
      bias && `+ ${factor(bias[0])}`,
      equals([sum]),
    );
  };
  const changing = ([first, second, bias]) => {
    const { k, sign } = first;
    const rate = `${sign > 0 ? "+" : "−"} ${term(run.rate)}`;
    return [
      formula(
        [ofW(of(html("strong", {}, "w"), k)), " ← ", ofW(pair(step.before[k]))],
        [`${rate} × `, ofX(pair(step.x))],
        equals([first, second], ofW),
      ),
      bias && formula([of("b", k), ` ← ${term(step.before[k][2])}`], rate, equals([bias])),
    ];
  };

  const amount = "the learning rate times the row";
  const action = binary
    ? `The label is ${label}, so ${step.label ? "add" : "subtract"} ${amount}.`
    : `Class ${label} gains ${amount}, and class ${run.classes[step.rival]} loses it.`;
  const row = [ofX(html("strong", {}, "x")), " = ", ofX(pair(step.x)), `, with label ${label}`];
  const [scoreWord, scoresAre] = binary ? ["score", "score is"] : ["scores", "scores are"];
  const spoken = (sum) => total(sum) + (nHidden ? ` for class ${run.classes[sum.k]}` : "");
  const outcome = sums.changes.map(([first, second, bias]) => {
    const owner = binary ? "" : ` of class ${run.classes[first.k]}`;
    const andBias = bias ? ` and the bias is ${total(bias)}` : "";
    return `The weights${owner} are now ${total(first, second)}${andBias}. `;
  });

  return {
    before: html(
      "dl",
      {},
      entry(`Row ${step.row + 1} of ${run.nRows}`, formula(row)),
      entry(`Its ${scoreWord} before the update`, sums.before.map(scoring)),
      caveat(sums.before),
      html("dd", {}, rest, verdict(run, step)),
    ),
    after: html(
      "dl",
      {},
      entry("The update", action, sums.changes.map(changing)),
      entry(`Its ${scoreWord} after the update`, sums.after.map(scoring)),
      caveat(sums.changes, sums.after),
    ),
    scores: [sums.before[0], sums.after[0]].map(result),
    speech:
      `${heading(run, step)}. The row is x = ${pair(step.x)}, with label ${label}. ` +
      `Before the update its ${scoresAre} ${sums.before.map(spoken).join(", ")}. ` +
      `${rest}${verdict(run, step)} ${outcome.join("")}`,
  };
}

export function ending(run) {
  const last = run.nIterations.toLocaleString("en");
  return run.converged
    ? `Iteration ${last} makes no update, so training has converged.`
    : `Training stops after iteration ${last}, still making updates. It has not converged.`;
}
