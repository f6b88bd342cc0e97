// Turn each starter cell into an editor with Run, Stop and Reset.
// Code comes from the page or from this browser's own storage, and never from the address.
import { button, html } from "../../perceptron_lib/stepper/dom.js";
import { DOWNLOAD, Python, Stopped } from "./python.js";

const python = new Python();
let running;

class Exercise {
  constructor(cell, number) {
    this.cell = cell;
    this.starter = cell.querySelector(".cell_input pre").textContent.trimEnd();
    let question = cell;
    while (question && !question.matches(".exercise")) question = question.previousElementSibling;
    this.title = question?.querySelector(".admonition-title").textContent.trim() ?? "the exercise";
    this.key = `perceptron-book:${location.pathname}#${question?.id ?? number}`;
    this.hint = html("p", { class: "hint", id: `try-it-hint-${number}` });
    this.hint.append(
      html("span", { class: "keys" }, "Shift+Enter runs. Esc and then Tab leaves the editor. "),
      `The first run downloads Python (${DOWNLOAD}). `,
      html("span", { class: "saving" }, "Your code is kept in this browser."),
    );
    this.code = this.#withStorage((storage) => storage.getItem(this.key)) ?? this.starter;

    this.run = button("Run", () => this.#run(), { class: "primary" });
    this.stop = button("Stop", () => running === this && python.stop());
    this.reset = button("Reset", () => this.#reset());
    this.status = html("span", { class: "status", role: "status" });
    this.printed = html("pre", { class: "printed", tabindex: 0 });
    this.feedback = html("div", { class: "feedback", "aria-live": "polite" });
    this.#setBusy(false);

    this.edit = button("Edit", () => this.#edit());
    cell.querySelector(".cell_input pre").addEventListener("click", () => this.#edit());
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
    const tools = html("div", { class: "try-it" }, bar, this.hint, this.printed, this.feedback);
    cell.replaceChildren(cell.querySelector(".cell_input"), tools);
    if (this.code !== this.starter) this.#open();
  }

  async #edit() {
    await this.#open();
    this.editor?.focus();
  }

  /** Swap the printed cell for the editor, which is too heavy to load unasked. */
  async #open() {
    const loaded = await import("./editor.js").catch(() => {
      this.status.textContent =
        "The editor did not load. Check the connection and reload the page.";
    });
    if (this.editor || !loaded) return;
    this.editor = loaded.createEditor({
      code: this.code,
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

  #withStorage(action) {
    try {
      return action(localStorage);
    } catch {
      this.hint.lastChild.textContent = "This browser will not keep your code, so copy it out.";
    }
  }

  #keep(code) {
    this.code = code;
    this.discarded = undefined;
    this.reset.textContent = "Reset";
    this.#withStorage((storage) =>
      code === this.starter ? storage.removeItem(this.key) : storage.setItem(this.key, code),
    );
  }

  #reset() {
    const { code, discarded } = this;
    if (running === this) python.stop();
    this.#clear();
    this.editor.replace(discarded ?? this.starter);
    if (discarded === undefined && code !== this.starter) {
      this.discarded = code;
      this.reset.textContent = "Undo reset";
    }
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
    if (!this.editor) await this.#open();
    if (running === this || !this.editor) return;
    if (running) python.stop();
    running = this;
    this.#clear();
    this.#setBusy(true);
    try {
      if (!python.started) await python.start(this.status);
      this.status.textContent = "Running…";
      const print = (text) => this.printed.append(text);
      this.#show(await python.call("exercise", "run", this.code, print));
    } catch (error) {
      this.status.textContent = error instanceof Stopped ? "Stopped." : "Python failed.";
      if (!(error instanceof Stopped)) this.feedback.textContent = error.message;
    } finally {
      if (running === this) running = undefined;
      this.#setBusy(false);
    }
  }

  #show({ report, traceback }) {
    this.status.textContent = traceback ? "Ended with an error." : "Finished.";
    // The checker escapes whatever it quotes of the reader's code.
    if (report) this.feedback.innerHTML = report;
    if (traceback)
      this.feedback.append(html("pre", { class: "traceback", tabindex: 0 }, traceback));
  }
}

for (const [number, cell] of document.querySelectorAll(".cell.tag_try-it").entries()) {
  new Exercise(cell, number);
}
