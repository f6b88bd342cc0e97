// The playground: its state, its layout, and its conversation with Python.
import { arithmetic, heading } from "../../../perceptron_lib/stepper/arithmetic.js";
import { button, html, svg } from "../../../perceptron_lib/stepper/dom.js";
import { placeLabels } from "../../../perceptron_lib/stepper/labels.js";
import { Player } from "../../../perceptron_lib/stepper/player.js";
import { Board } from "./board.js";
import { Jobs } from "./jobs.js";
import { Points, pointForm } from "./points.js";
import { chart, key, overlay, weights } from "./results.js";
import { labelsIn, settingsForm } from "./settings.js";
import { sharing } from "./sharing.js";
import { Status } from "./status.js";
import { fitted, showing, widened } from "./view.js";

const MAX_UNDO = 200;
const NEED_TWO = "Add points of at least two classes, and training will begin.";
const ADVICE = "Tap to add a point, or on one to relabel it. Drag to move.";

/**
 * A state has the settings, the `view` and the `points`. It may also name the `preset` that it
 * grew from, and be `rounded`, as an old link is.
 */
export class Playground {
  #jobs;
  #earlier = [];
  /** Why there is no result, in the form that `Status.show` takes. */
  #notice = ["Loading…"];

  /** `presets` go at the top. `onState(state, edited)` is called with every new state. */
  constructor(presets, wheel, onState) {
    this.onState = onState;
    this.points = new Points(this);
    this.speech = html("p", { class: "unseen", role: "status" });
    this.board = new Board(this.points, (words) => this.speech.replaceChildren(words));
    this.settings = settingsForm((change) => this.change(change));
    this.pointForm = pointForm(this.points);
    this.player = new Player(() => this.#replay());
    this.sharing = sharing(this, wheel);
    this.status = new Status(
      () => this.#stop(),
      () => this.#focusBoard(() => this.change({})),
    );
    this.undo = button("Undo", () => this.#earlier.length && this.#set(this.#earlier.pop()));
    this.warning = html("p", { class: "warning", role: "alert" });
    this.weights = html("div", { class: "weights" });
    this.key = html("p", { class: "key" });
    this.title = html("p", { class: "title" });
    this.working = html("div", { class: "working" });
    this.chart = svg("svg", { class: "plane chart", role: "img" });
    this.node = this.#layOut(presets);
    this.#keep(undefined);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.board.node);
  }

  /** Whatever changes its height comes after the buttons, so that they stay where they are. */
  #layOut(presets) {
    const { board, status } = this;
    const part = (name, ...children) => html("div", { class: name }, children);
    const clear = button("Clear", () => this.change({ points: [] }));
    const zoom = button("Zoom out", () => this.#look(widened(this.state.view)));
    const fit = button("Fit the points", () => {
      if (this.state.points.length) this.#look(fitted(this.state.points));
    });
    const picture = part(
      "picture",
      part("row toolbar", board.tools, this.undo, clear),
      html("p", { class: "small-print advice" }, ADVICE),
      board.node,
      this.player.node,
      this.key,
    );
    return html(
      "div",
      { class: "figure playground", role: "group", "aria-label": "The playground" },
      presets,
      this.warning,
      part(
        "layout",
        part("guide", html("slot", { name: "guide" })),
        picture,
        part(
          "panel",
          part("result", status.summary, this.weights, status.remedy, status.progress),
          status.pencil,
          part("details", this.title, this.working),
          this.settings.node,
          this.chart,
        ),
        part("extras", part("row", zoom, fit), this.pointForm.node, this.sharing.node),
      ),
      this.speech,
    );
  }

  /** Begin to train, now that MicroPython's `call` has arrived. */
  connect(call) {
    this.node.classList.remove("unloaded");
    this.#jobs = new Jobs(
      call,
      (task, done) => this.#showProgress(task, done),
      (error) => this.notify(`Python failed: ${error.message.trim().split("\n").at(-1)}`),
    );
    this.#train();
  }

  /** Say why there is no result, and perhaps offer a button. */
  notify(...notice) {
    this.#notice = notice;
    this.#keep(undefined);
    this.draw();
  }

  warn(words) {
    this.warning.textContent = words;
  }

  /** Begin from a preset or a link. */
  load(state) {
    if (this.state) this.#remember();
    this.#keep(undefined);
    this.#set(state, { edited: false });
  }

  /** Apply an edit. One that is `continuing`, such as a drag, is undone with the last. */
  change(change, continuing = false) {
    if (!continuing) this.#remember();
    const state = { ...this.state, ...change, rounded: false };
    if (!state.points.length) state.preset = undefined;
    this.#set({ ...state, view: showing(state.view, state.points) }, { continuing });
  }

  /** Give Python a job about the result that is shown, if that is up to date. */
  ask(name, argument, finish) {
    if (this.result?.state !== this.state) return;
    this.#jobs.run(name, argument, (answer) => {
      finish(answer);
      this.draw();
    });
    this.draw();
  }

  #look(view) {
    this.#remember();
    this.#set({ ...this.state, view: showing(view, this.state.points) });
  }

  #remember() {
    this.#earlier = [...this.#earlier.slice(-MAX_UNDO), this.state];
  }

  #set(state, { edited = true, continuing = false } = {}) {
    const sameView = `${state.view}` === `${this.state?.view}`;
    this.state = state;
    this.points.selected = Math.max(0, Math.min(this.points.selected, state.points.length - 1));
    // The last result stays until the next arrives, if it fits the picture.
    this.#keep(sameView && this.#trainable ? this.result : undefined);
    this.warn("");
    this.sharing.clear();
    this.onState(state, edited);
    this.#train(continuing && sameView);
  }

  get #trainable() {
    return labelsIn(this.state.points).length > 1;
  }

  #train(patient) {
    const { state } = this;
    if (this.#jobs && this.#trainable) {
      this.#notice = ["Training…"];
      // As text, a coordinate reaches Python with just the digits that the reader sees.
      const points = state.points.map(([x1, x2, label]) => [String(x1), String(x2), label]);
      const finish = (answer) => {
        this.#keep({ ...answer, state });
        this.draw();
      };
      this.#jobs.run("result", { ...state, points }, finish, patient);
    } else this.#jobs?.stop();
    if (this.result?.state !== state) this.draw();
  }

  #keep(result) {
    this.result = result;
    this.step = undefined;
    const last = result?.replay ? result.nUpdates : 0;
    this.player.pause = Math.max(100, Math.min(1500, 25_000 / last));
    this.player.reset(last, last);
  }

  #showProgress(task, done) {
    if (!this.node.matches(".slow")) this.speech.textContent = "Working. You can press Stop.";
    this.node.classList.add("slow");
    this.status.showProgress(task, done);
  }

  #stop() {
    this.#jobs.stop();
    if (this.result?.state === this.state) return this.#focusBoard(() => this.draw());
    const again = () => this.#focusBoard(() => this.#train());
    this.notify("Stopped. Change something, or start again.", "Start again", again);
    this.status.remedy.focus({ preventScroll: true });
  }

  /** For the action of a button that then goes away, and would take the focus with it. */
  #focusBoard(action) {
    this.board.node.focus({ preventScroll: true });
    action();
  }

  #replay() {
    const { result, player } = this;
    if (!result?.replay) return;
    const atEnd = player.position === result.nUpdates;
    this.step = atEnd ? undefined : this.#jobs.call("step", player.position);
    this.draw();
    this.speech.textContent = atEnd
      ? this.status.summary.textContent
      : arithmetic(result.replay, this.step).speech;
  }

  draw() {
    const { state, result, step } = this;
    chart(this.chart, result?.counts ?? [], step?.iteration);
    this.board.draw(state.view, (plane, radius) =>
      overlay(plane, radius, state.points, result, step),
    );
    // This measures every marker, which is too slow for a drag.
    if (step) placeLabels(this.board.picture);
    this.settings.show(state);
    this.pointForm.show();
    this.sharing.show(result?.state === state);
    this.undo.setAttribute("aria-disabled", !this.#earlier.length);
    this.node.classList.toggle("training", Boolean(this.#jobs?.busy));
    if (!this.#jobs?.busy && this.node.matches(".slow")) {
      this.node.classList.remove("slow");
      this.speech.textContent = "";
    }
    this.key.replaceChildren(...key(result, step));
    this.weights.replaceChildren(...weights(result));
    this.status.show(result, this.#trainable ? this.#notice : [NEED_TWO]);

    const working = step && arithmetic(result.replay, step);
    this.working.replaceChildren(...(step ? [working.before, working.after] : []));
    this.title.textContent = step ? heading(result.replay, step) : "";
    this.player.describe(step ? this.title.textContent : "The end of training");
  }
}
