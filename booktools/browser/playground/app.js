// The playground: its state, its layout, and its conversation with Python.
import { arithmetic, heading } from "../../../perceptron_lib/stepper/arithmetic.js";
import { button, html, svg } from "../../../perceptron_lib/stepper/dom.js";
import { Player } from "../../../perceptron_lib/stepper/player.js";
import { DOWNLOAD, Python } from "../python.js";
import { Board } from "./board.js";
import { Points, pointForm } from "./points.js";
import { chart, key, overlay, summary, weights } from "./results.js";
import { labelsIn, settingsForm } from "./settings.js";
import { sharing } from "./sharing.js";

const MAX_UNDO = 200;
const NEED_TWO = "Add points of at least two classes, and training will begin.";

export class Playground {
  #python = new Python();
  #ready = false;
  #queue = Promise.resolve();
  #earlier = [];

  /** `header` goes at the top. `onEdit` is called after each change by the reader. */
  constructor(header, onEdit) {
    this.onEdit = onEdit;
    this.points = new Points(this);
    this.speech = html("p", { class: "unseen", role: "status" });
    this.board = new Board(this.points, (words) => this.speech.replaceChildren(words));
    this.settings = settingsForm((change) => this.change(change));
    this.pointForm = pointForm(this.points);
    this.player = new Player(() => this.#replay());
    this.sharing = sharing(this);
    this.undo = button("Undo", () => this.#earlier.length && this.#edit(this.#earlier.pop()));
    this.start = button(`Start Python (${DOWNLOAD})`, () => this.#start(), { class: "primary" });
    this.loading = html("p", { role: "status" }, "Training runs in your browser.");
    this.gate = html("div", { class: "gate" }, this.start, this.loading);
    this.warning = html("p", { class: "warning", role: "alert" });
    this.summary = html("p", { class: "summary", role: "status" });
    this.weights = html("div", { class: "weights" });
    this.key = html("p", { class: "key" });
    this.title = html("p", { class: "title" });
    this.working = html("div", { class: "working" });
    this.chart = svg("svg", { class: "plane chart", role: "img" });

    const clear = button("Clear", () => this.change({ points: [] }));
    const advice = "Pick a class, then tap to add or relabel. Drag to move.";
    const picture = [
      html("div", { class: "row toolbar" }, this.board.tools, this.undo, clear),
      html("p", { class: "small-print advice" }, advice),
      html("div", { class: "stage" }, this.board.node, this.gate),
      this.key,
      this.player.node,
    ];
    const panel = [
      html("div", { class: "result" }, this.summary, this.weights, this.title, this.working),
      this.settings.node,
      this.chart,
    ];
    this.node = html(
      "div",
      { class: "figure playground", role: "group", "aria-label": "The playground" },
      header,
      this.warning,
      html(
        "div",
        { class: "layout" },
        html("div", { class: "picture" }, picture),
        html("div", { class: "panel" }, panel, this.sharing.node),
        this.pointForm.node,
      ),
      this.speech,
    );
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.board.node);
  }

  /** Begin from a preset or a link. */
  load(state) {
    if (this.state) this.#remember();
    this.result = undefined;
    this.#set(state);
  }

  /** Apply an edit. One that is `continuing`, such as a drag, is undone with the last. */
  change(change, continuing = false) {
    if (!continuing) this.#remember();
    this.#edit({ ...this.state, ...change });
  }

  warn(words) {
    this.warning.textContent = words;
  }

  /** Ask Python, once it has answered all earlier questions. */
  ask(name, argument) {
    return this.#inTurn(() => this.#python.call("training", name, argument));
  }

  #remember() {
    this.#earlier = [...this.#earlier.slice(-MAX_UNDO), this.state];
  }

  #edit(state) {
    this.#set(state);
    this.onEdit(state);
  }

  #set(state) {
    this.state = state;
    this.step = undefined;
    this.points.selected = Math.max(0, Math.min(this.points.selected, state.points.length - 1));
    this.player.stop();
    this.warn("");
    this.sharing.clear();
    this.#train();
    this.draw();
  }

  async #start() {
    this.start.hidden = true;
    this.board.node.focus({ preventScroll: true });
    try {
      await this.#python.start(this.loading);
      this.#ready = this.gate.hidden = true;
      this.#train();
      this.draw();
    } catch (error) {
      this.#fail(error.message);
    }
  }

  #fail(message) {
    this.#ready = this.gate.hidden = this.start.hidden = false;
    this.result = this.step = undefined;
    this.loading.textContent = message;
    this.draw();
  }

  #inTurn(job) {
    this.#queue = this.#queue
      .then(() => this.#ready && job())
      .catch((error) => this.#fail(`Python failed: ${error.message.trim().split("\n").at(-1)}`));
    return this.#queue;
  }

  get #trainable() {
    return labelsIn(this.state.points).length > 1;
  }

  #train() {
    const { state } = this;
    if (!this.#trainable) this.result = undefined;
    else {
      this.#inTurn(async () => {
        // In a drag, every state but the newest is out of date before its turn comes.
        if (state !== this.state) return;
        const result = await this.#python.call("training", "train", state);
        if (state.view !== this.state.view || !this.#trainable) return;
        this.result = { ...result, points: state.points, state };
        this.step = undefined;
        const last = result.replay ? result.nUpdates : 0;
        this.player.pause = Math.max(100, Math.min(1500, 25_000 / last));
        this.player.reset(last, last);
        this.draw();
      });
    }
  }

  #replay() {
    const { result } = this;
    const { position } = this.player;
    const wanted = () => result?.state === this.state && position === this.player.position;
    this.#inTurn(async () => {
      if (!wanted()) return;
      const atEnd = position === result.nUpdates;
      const step = atEnd ? undefined : await this.#python.call("training", "step", position);
      if (!wanted()) return;
      this.step = step;
      this.draw();
      this.speech.textContent = step
        ? arithmetic(result.replay, step).speech
        : this.summary.textContent;
    });
  }

  draw() {
    const { state, result, step } = this;
    this.board.draw(state.view, (plane, radius) => overlay(plane, radius, result, step));
    chart(this.chart, result?.counts ?? [], step?.iteration);
    this.settings.show(state);
    this.pointForm.show();
    this.sharing.show(Boolean(result));
    this.undo.setAttribute("aria-disabled", !this.#earlier.length);
    this.node.classList.toggle(
      "training",
      this.#ready && this.#trainable && result?.state !== state,
    );
    this.key.replaceChildren(...key(result, step));
    this.weights.replaceChildren(...weights(result));

    const waiting = this.#ready ? "Training…" : "Start Python to train on these points.";
    const words = html("span", {}, result ? summary(result) : this.#trainable ? waiting : NEED_TWO);
    // Writing the same words again would make a screen reader repeat them.
    if (words.textContent !== this.summary.textContent) this.summary.replaceChildren(words);

    this.player.node.hidden = !result?.replay;
    this.summary.hidden = this.weights.hidden = Boolean(step);
    const working = step && arithmetic(result.replay, step);
    this.working.replaceChildren(...(step ? [working.before, working.after] : []));
    this.title.textContent = step ? heading(result.replay, step) : "";
    this.player.describe(step ? this.title.textContent : "The end of training");
  }
}
