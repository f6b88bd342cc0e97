// Turn each starter cell into an editor with Run, Stop and Reset.
// Code comes from the page or from this browser's own storage, and never from the address.
import { button, html } from "../../perceptron_lib/stepper/dom.js";
import { DOWNLOAD, PATIENCE_MS, Python, Stopped } from "./python.js";
import { SavedCode } from "./saved.js";
import { versionList } from "./versions.js";

const NOT_KEPT =
  "This browser is not keeping your code: its storage is full or switched off. " +
  "Copy your code out before you leave the page.";

const python = new Python();
let running;

const cells = [...document.querySelectorAll(".cell.tag_try-it")];

function questionOver(node) {
  return !node || node.matches(".exercise") ? node : questionOver(node.previousElementSibling);
}

/** Name a cell after its exercise, which may have several, or else by its number. */
function labelOf(cell, number) {
  const question = questionOver(cell);
  if (!question) return number;
  const place = cells.filter((other) => questionOver(other) === question).indexOf(cell);
  return place ? `${question.id}.${place + 1}` : question.id;
}

class Exercise {
  constructor(cell, number) {
    const listing = cell.querySelector(".cell_input pre");
    const title = questionOver(cell)?.querySelector(".admonition-title");
    this.cell = cell;
    this.title = title?.textContent.trim() ?? "the exercise";
    this.saved = new SavedCode(labelOf(cell, number), listing.textContent.trimEnd());
    this.kept = html("span", {}, "Your code is kept in this browser.");
    this.hint = html(
      "p",
      { class: "hint", id: `try-it-hint-${number}` },
      html("span", { class: "keys" }, "Shift+Enter runs. Esc and then Tab leaves the editor. "),
      `The first run downloads Python (${DOWNLOAD}). `,
      this.kept,
    );
    this.warning = html("p", { class: "not-kept", role: "alert" });
    this.versions = versionList((code) => this.#bringBack(code));

    this.run = button("Run", () => this.#run(), { class: "primary" });
    this.stop = button("Stop", () => running === this && python.stop());
    this.reset = button("Reset", () => this.#replace(this.discarded ?? this.saved.starter));
    this.status = html("span", { class: "status", role: "status" });
    this.printed = html("pre", { class: "printed", tabindex: 0 });
    this.feedback = html("div", { class: "feedback", "aria-live": "polite" });
    this.#setBusy(false);

    this.edit = button("Edit", () => this.#edit());
    listing.addEventListener("click", () => this.#edit());
    this.stop.hidden = this.reset.hidden = true;
    const bar = html(
      "div",
      { class: "bar" },
      this.edit,
      this.run,
      this.stop,
      this.reset,
      this.status,
    );
    const parts = [bar, this.warning, this.hint, this.printed, this.feedback, this.versions.node];
    // This also removes the page's own notice of why there is no Run.
    cell.replaceChildren(
      cell.querySelector(".cell_input"),
      html("div", { class: "try-it" }, parts),
    );

    this.#showSaved();
    const rescue = () => {
      this.saved.rescue();
      this.#showSaved();
    };
    addEventListener("storage", rescue);
    addEventListener("beforeunload", (event) => {
      rescue();
      if (this.saved.atRisk) event.preventDefault();
    });
    if (this.saved.code !== this.saved.starter) {
      listing.textContent = this.saved.code; // It can be copied even if the editor never loads.
      this.#open();
    }
  }

  async #edit() {
    await this.#open();
    this.editor?.focus();
  }

  /** Swap the printed cell for the editor, which is too heavy to load unasked. */
  async #open() {
    if (this.editor) return;
    const complain = (fault) => {
      this.status.textContent = `The editor ${fault}. Check the connection and reload the page.`;
    };
    const timer = setTimeout(complain, PATIENCE_MS, "is slow to load");
    const loaded = await import("./editor.js").catch(() => complain("did not load"));
    clearTimeout(timer);
    if (this.editor || !loaded) return;
    this.#clear();
    this.editor = loaded.createEditor({
      code: this.saved.code,
      attributes: { "aria-label": `Your code for ${this.title}`, "aria-describedby": this.hint.id },
      onChange: (code) => this.#keep(code),
      onRun: () => this.#run(),
    });
    const [listing, tools] = this.cell.children;
    listing.remove();
    tools.prepend(this.editor.node);
    this.edit.hidden = true;
    this.stop.hidden = this.reset.hidden = false;
  }

  #keep(code) {
    this.saved.save(code);
    this.#showSaved();
  }

  #showSaved() {
    const { others, refused, code, starter } = this.saved;
    const warning = refused ? NOT_KEPT : "";
    // A screen reader would repeat the alert at every key.
    if (this.warning.textContent !== warning) this.warning.textContent = warning;
    this.kept.hidden = refused;
    this.versions.show(others);
    this.discarded = code === starter ? others.find(({ time }) => time)?.code : undefined;
    this.reset.textContent = this.discarded ? "Undo reset" : "Reset";
  }

  async #bringBack(code) {
    await this.#edit();
    if (this.editor) this.#replace(code);
  }

  #replace(code) {
    if (running === this) python.stop();
    this.#clear();
    this.saved.setAside(this.saved.code);
    this.editor.replace(code);
  }

  #clear() {
    for (const part of [this.status, this.printed, this.feedback]) part.replaceChildren();
  }

  #setBusy(busy) {
    // Not `disabled`, which would take the keyboard's focus away.
    this.run.setAttribute("aria-disabled", busy);
    this.stop.setAttribute("aria-disabled", !busy);
  }

  async #run() {
    await this.#open();
    if (running === this || !this.editor) return;
    if (running) python.stop();
    running = this;
    this.#clear();
    this.#setBusy(true);
    try {
      if (!python.started) await python.start(this.status);
      this.status.textContent = "Running…";
      const listen = (news) => this.#hear(JSON.parse(news));
      this.#finish(await python.call("exercise", "run", this.saved.code, listen));
    } catch (error) {
      this.status.textContent = error instanceof Stopped ? "Stopped." : "Python failed.";
      if (!(error instanceof Stopped)) this.feedback.append(error.message);
    } finally {
      if (running === this) running = undefined;
      this.#setBusy(false);
    }
  }

  #hear({ printed, verdicts }) {
    if (printed) this.printed.append(printed);
    // The checker escapes whatever it quotes of the reader's code.
    if (verdicts !== undefined) this.feedback.innerHTML = verdicts;
  }

  #finish({ traceback }) {
    this.status.textContent = traceback ? "Ended with an error." : "Finished.";
    if (traceback)
      this.feedback.append(html("pre", { class: "traceback", tabindex: 0 }, traceback));
  }
}

for (const [number, cell] of cells.entries()) new Exercise(cell, number);
