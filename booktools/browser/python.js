// The page's side of the worker. Nothing is downloaded before the first call.
import { html } from "../../perceptron_lib/stepper/dom.js";

export const DOWNLOAD = `${Math.round(TOTAL_BYTES / 1e6)} MB`;

/** What a call rejects with when it is stopped on purpose. */
export class Stopped extends Error {}

/** One Python, which answers one call at a time. */
export class Python {
  #worker;
  #waiting;

  get started() {
    return Boolean(this.#worker);
  }

  /** Download and start Python, and show in `place` how far that has got. */
  async start(place) {
    const bar = html("progress", { value: 0, "aria-label": "Loading Python" });
    const words = html("span", {}, `Loading Python (${DOWNLOAD})…`);
    place.replaceChildren(words, " ", bar);
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.stop(new Error("its script did not load"));
    this.#worker.onmessage = ({ data }) => {
      if ("failure" in data) this.stop(new Error(data.failure));
      else if ("reply" in data) this.#waiting?.resolve(JSON.parse(data.reply));
      else this.#waiting?.listen(data);
    };
    try {
      await this.#reply(({ progress }) => {
        if (progress < 1) bar.value = progress;
        else {
          bar.removeAttribute("value");
          words.textContent = "Starting Python…";
        }
      });
    } catch (error) {
      if (error instanceof Stopped) throw error;
      throw new Error(
        `Python could not start: ${error.message}. Check the connection and try again.`,
      );
    }
  }

  /** Call `module.name(argument)`. With `print`, the function also gets that to call. */
  call(module, name, argument, print) {
    const message = { module, name, argument: JSON.stringify(argument), prints: Boolean(print) };
    this.#worker.postMessage(message);
    return this.#reply(({ printed }) => printed && print(printed));
  }

  /** End the worker. A static site has no other way to interrupt a loop. */
  stop(reason = new Stopped()) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting?.reject(reason);
  }

  #reply(listen) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject, listen };
    });
  }
}
