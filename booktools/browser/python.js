// The page's side of the worker. Nothing is downloaded before the first call.
import { button, html } from "../../perceptron_lib/stepper/dom.js";

export const DOWNLOAD = `${Math.round(TOTAL_BYTES / 1e6)} MB`;

/** How long a download may be silent before the reader is told. */
export const PATIENCE_MS = 20_000;

/** What a call rejects with when it is stopped on purpose. */
export class Stopped extends Error {}

/** One Python, which answers one call at a time. */
export class Python {
  #worker;
  #waiting;

  get started() {
    return Boolean(this.#worker);
  }

  /**
   * Download and start Python, and show in `place` how far that has got. A silent download
   * is never cut off, since it may go on. The reader is offered a fresh one.
   */
  async start(place) {
    const bar = html("progress", { value: 0, "aria-label": "Loading Python" });
    const words = html("span");
    const again = button("Try again", () => begin());
    let silence;
    const say = (text, stalled = false) => {
      // A screen reader would repeat the words at every chunk.
      if (words.textContent !== text) words.textContent = text;
      again.hidden = !stalled;
    };
    const show = ({ progress }) => {
      clearTimeout(silence);
      if (progress < 1) {
        bar.value = progress;
        say(`Loading Python (${DOWNLOAD})…`);
        silence = setTimeout(say, PATIENCE_MS, "The download of Python has stalled.", true);
      } else {
        bar.removeAttribute("value");
        say("Starting Python…");
      }
    };
    const begin = () => {
      this.#launch();
      show({ progress: 0 });
    };
    place.replaceChildren(words, " ", bar, " ", again);
    try {
      begin();
      await this.#reply(show);
    } catch (error) {
      if (error instanceof Stopped) throw error;
      throw new Error(
        `Python could not start: ${error.message}. Check the connection and try again.`,
      );
    } finally {
      clearTimeout(silence);
    }
  }

  /** Call `module.name(argument)`. With `listen`, the function can send text to that as it runs. */
  call(module, name, argument, listen) {
    const message = { module, name, argument: JSON.stringify(argument), sends: Boolean(listen) };
    this.#worker.postMessage(message);
    return this.#reply(({ news }) => news && listen(news));
  }

  /** End the worker. A static site has no other way to interrupt a loop. */
  stop(reason = new Stopped()) {
    this.#end();
    this.#waiting?.reject(reason);
  }

  #launch() {
    this.#end();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.stop(new Error("its script did not load"));
    this.#worker.onmessage = ({ data }) => {
      if ("failure" in data) this.stop(new Error(data.failure));
      else if ("reply" in data) this.#waiting?.resolve(JSON.parse(data.reply));
      else this.#waiting?.listen(data);
    };
  }

  #end() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #reply(listen) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject, listen };
    });
  }
}
