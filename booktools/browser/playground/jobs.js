// Python's work, in slices so short that the page keeps moving between them.

const SLICE_MS = 8;
// A quick job shows no progress. In a drag it may finish, or no result would ever be seen.
const QUICK_MS = 300;

/** One job at a time. A new one takes the place of the old. */
export class Jobs {
  #job;
  #waiting;
  // A message is delivered sooner than a timer fires, and in a hidden tab too.
  #alarm = new MessageChannel();
  #alarmIsSet = false;

  /** `call` is MicroPython's. `onProgress(task, done)` is called while a slow job goes on. */
  constructor(call, onProgress, onFailure) {
    this.call = (name, ...values) => call("playground.training", name, ...values);
    this.onProgress = onProgress;
    this.onFailure = onFailure;
    this.#alarm.port1.onmessage = () => {
      this.#alarmIsSet = false;
      if (!this.#job || (this.#waiting && this.#isSlow)) this.#beginWaiting();
      else this.#slice("advance");
    };
  }

  get busy() {
    return Boolean(this.#job ?? this.#waiting);
  }

  get #isSlow() {
    return performance.now() - this.#job.began > QUICK_MS;
  }

  /** Begin the job of this name in training.py, and hand its answer to `finish`. */
  run(name, argument, finish, patient = false) {
    this.#waiting = { name, argument, finish };
    if (!(patient && this.#job)) this.#beginWaiting();
  }

  stop() {
    this.#job = this.#waiting = undefined;
  }

  #beginWaiting() {
    if (!this.#waiting) return;
    this.#job = { ...this.#waiting, began: performance.now() };
    this.#waiting = undefined;
    this.#slice("begin", this.#job.name, this.#job.argument);
  }

  #slice(...question) {
    let reply;
    try {
      reply = this.call(...question, SLICE_MS);
    } catch (error) {
      this.stop();
      return this.onFailure(error);
    }
    if ("answer" in reply) {
      const { finish } = this.#job;
      this.#job = undefined;
      finish(reply.answer);
    } else if (this.#isSlow) this.onProgress(reply.task, reply.done);
    if (this.busy && !this.#alarmIsSet) {
      this.#alarmIsSet = true;
      this.#alarm.port2.postMessage(0);
    }
  }
}
