// Put one update into words. Every number and every verdict comes from Python.
import { html } from "./dom.js";
import { isCrowded } from "./drawing.js";

/** Round for display, but never so far that a number that is not zero looks like it. */
export function numeral(value, decimals = 2) {
  const size = Math.abs(value);
  let text;
  if (size && (size < 1e-6 || size >= 1e9)) text = value.toExponential(1);
  else if (size < 10 ** (1 - decimals)) text = String(Number(value.toPrecision(2)));
  else text = String(Number(value.toFixed(decimals)));
  return text.replaceAll("-", "−");
}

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

/** Return the working before the update, the working after it, and both as speech. */
export function arithmetic(run, step) {
  const shown = featured(run, step);
  const nHidden = step.scores.length - shown.length;
  // A sum that all but cancels needs more digits, or its terms would seem to make 0.
  const sums = shown.flatMap((k) => [step.scores[k], step.newScores[k]]);
  const slight = sums.map(Math.abs).filter((s) => s > 1e-6);
  const needed = Math.ceil(-Math.log10(Math.min(...slight))) + 1;
  const show = (value) => numeral(value, needed > run.decimals + 1 ? needed : run.decimals);
  const factor = (value) => (value < 0 ? `(${show(value)})` : show(value));
  const pair = ([first, second]) => `(${show(first)}, ${show(second)})`;
  const binary = run.classes.length === 2;
  const of = (symbol, k) => [symbol, !binary && html("sub", {}, run.classes[k])];
  const label = run.classes[step.label];

  const rest = nHidden
    ? `The other ${nHidden} classes score no higher than class ${run.classes[shown.at(-1)]}. `
    : "";
  const scoring = (state, scores) =>
    shown.map((k) => {
      const [w1, w2, b] = state[k];
      return formula(
        [of("s", k), ` = ${show(w1)} × ${factor(step.x[0])}`],
        `+ ${factor(w2)} × ${factor(step.x[1])}`,
        run.hasBias && `+ ${factor(b)}`,
        ["= ", html("b", {}, show(scores[k]))],
      );
    });
  const change = (k, sign) => {
    const [old, now] = [step.before[k], step.after[k]];
    const rate = `${sign} ${numeral(run.rate, 6)}`;
    const line = (symbol, from, amount, to) =>
      formula([of(symbol, k), ` ← ${from}`], amount, ["= ", html("b", {}, to)]);
    return [
      line(html("strong", {}, "w"), pair(old), `${rate} × ${pair(step.x)}`, pair(now)),
      run.hasBias && line("b", show(old[2]), rate, show(now[2])),
    ];
  };

  const amount = "the learning rate times the row";
  const action = binary
    ? `The label is ${label}, so ${step.label ? "add" : "subtract"} ${amount}.`
    : `Class ${label} gains ${amount}, and class ${run.classes[step.rival]} loses it.`;
  const changes = binary
    ? change(0, step.label ? "+" : "−")
    : [change(step.label, "+"), change(step.rival, "−")];
  const row = `x = ${pair(step.x)}, with label ${label}`;
  const [scoreWord, scoresAre] = binary ? ["score", "score is"] : ["scores", "scores are"];
  const spoken = (k) => show(step.scores[k]) + (nHidden ? ` for class ${run.classes[k]}` : "");
  const outcome = step.after.map((vector, k) => {
    const owner = binary ? "" : ` of class ${run.classes[k]}`;
    const bias = run.hasBias ? ` and the bias is ${show(vector[2])}` : "";
    const moved = binary || k === step.label || k === step.rival;
    return moved ? `The weights${owner} are now ${pair(vector)}${bias}. ` : "";
  });

  return {
    before: html(
      "dl",
      {},
      entry(`Row ${step.row + 1} of ${run.nRows}`, formula(row)),
      entry(`Its ${scoreWord} before the update`, scoring(step.before, step.scores)),
      html("dd", {}, rest, verdict(run, step)),
    ),
    after: html(
      "dl",
      {},
      entry("The update", action, changes),
      entry(`Its ${scoreWord} after the update`, scoring(step.after, step.newScores)),
    ),
    speech:
      `${heading(run, step)}. The row is ${row}. Before the update its ${scoresAre} ` +
      `${shown.map(spoken).join(", ")}. ${rest}${verdict(run, step)} ${outcome.join("")}`,
  };
}

export function ending(run) {
  const last = run.nIterations.toLocaleString("en");
  return run.converged
    ? `Iteration ${last} makes no update, so training has converged.`
    : `Training stops after iteration ${last}, still making updates. It has not converged.`;
}
