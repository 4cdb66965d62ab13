import { get, pause } from "../shell/api.js";
import { messageOf } from "../ui/states.js";
/** @import { Overview, Stage } from "../shell/types.js" */

/** @typedef {{ at: number, stages: Record<Stage, number> }} Sample */

const HISTORY_MILLIS = 5 * 60_000;
const RATE_MILLIS = 15_000;
const FEWEST_TO_TELL = 5;

/** @type {Stage[]} */
const ORDER = ["queued", "parsing", "embedding", "extracting", "processed", "failed"];

/** The documents that have come past a stage. One that failed got no further than parsing.
 * @param {Sample} sample @param {Stage} stage */
const past = (sample, stage) =>
  ORDER.slice(ORDER.indexOf(stage) + 1)
    .filter((later) => later !== "failed" || stage === "queued")
    .reduce((sum, later) => sum + sample.stages[later], 0);

/** Watches the knowledge base's counts, and keeps their last minutes. It fires `change` after each look, and `moved`
 * if the counts differ. */
export class Pulse extends EventTarget {
  /** @type {Overview | undefined} */
  now;
  /** @type {Sample[]} */
  history = [];
  error = "";
  #nap = new AbortController();

  /** @param {AbortSignal} signal */
  async run(signal) {
    document.addEventListener("visibilitychange", () => this.hurry(), { signal });
    while (!signal.aborted) {
      this.#nap = new AbortController();
      if (!document.hidden) await this.#look();
      await pause(1_000, signal);
      if (!this.now?.backlog && !this.#nap.signal.aborted) await pause(3_000, this.#nap.signal);
    }
  }

  /** Says that something is about to change. */
  hurry() {
    this.#nap.abort();
  }

  /** Documents a second that left a stage, in the moments before a sample. @param {Stage} stage */
  rate(stage, index = this.history.length - 1, millis = RATE_MILLIS) {
    const { documents, seconds } = this.#passed(stage, index, millis);
    return documents && documents / seconds;
  }

  /** How long that many documents take to leave a stage, at the last minute's pace. Undefined while too few have left
   * it to tell. @param {number} waiting @param {Stage} stage */
  secondsFor(waiting, stage) {
    const { documents, seconds } = this.#passed(stage, this.history.length - 1, 60_000);
    return documents < FEWEST_TO_TELL ? undefined : (waiting * seconds) / documents;
  }

  /** @param {Stage} stage @param {number} index @param {number} millis */
  #passed(stage, index, millis) {
    const last = this.history[index];
    const recent = this.history
      .slice(0, index + 1)
      .filter(({ at }, place) => last.at - at <= millis || place === index - 1);
    // The time before the first of them left would thin the rate.
    const first = recent.findLast((sample) => past(sample, stage) === past(recent[0], stage)) ?? last;
    return { documents: Math.max(0, past(last, stage) - past(first, stage)), seconds: (last.at - first.at) / 1000 };
  }

  async #look() {
    try {
      /** @type {Overview} */
      const now = await get("/documents/overview");
      const moved = this.now && JSON.stringify(now.stages) !== JSON.stringify(this.now.stages);
      const at = Date.now();
      this.now = now;
      this.error = "";
      this.history = [...this.history.filter((old) => at - old.at < HISTORY_MILLIS), { at, stages: now.stages }];
      if (moved) this.dispatchEvent(new Event("moved"));
    } catch (error) {
      this.error = messageOf(error);
    }
    this.dispatchEvent(new Event("change"));
  }
}
