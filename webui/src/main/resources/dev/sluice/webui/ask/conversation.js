import { call, get, lines, post } from "../shell/api.js";
import { messageOf } from "../ui/states.js";
/** @import { AnswerLine, Found, Reference } from "../shell/types.js" */

const HISTORY_TURNS = 6;
const SESSION_HEADER = "X-Session-ID";

/** A question, and as much of its answer as has come. */
export class Turn {
  text = "";
  /** @type {Reference[]} */
  references = [];
  /** What the stream said beside the text. @type {AnswerLine} */
  outcome = {};
  done = false;
  requestId = "";
  /** @type {"up" | "down" | undefined} */
  rating;
  /** @type {Promise<Found> | undefined} */
  #found;

  /** @param {{ query: string, mode?: string } & Record<string, unknown>} request */
  constructor(request) {
    this.request = request;
  }

  /** What the question retrieves. It costs a query, so it is asked only when someone looks. */
  found() {
    this.#found ??= post("/query/data", this.request).then(
      ({ data }) => data,
      (error) => {
        this.#found = undefined;
        throw error;
      },
    );
    return this.#found;
  }
}

/** The questions asked so far. It fires `change` for each piece of an answer. */
export class Conversation extends EventTarget {
  /** @type {Turn[]} */
  turns = [];
  mode = "mix";
  /** Whether an LLM writes the answers. If none does, they are quoted text and not Markdown. */
  written = false;
  #stop = new AbortController();
  /** A visitor's history is kept by the server, under this header. @type {Record<string, string>} */
  #headers = {};

  get busy() {
    return this.turns.at(-1)?.done === false;
  }

  async prepare() {
    this.written =
      (await get("/health").catch(() => ({ llm_status: "not_configured" }))).llm_status !== "not_configured";
    this.#changed();
  }

  /** @param {string} query @param {Record<string, unknown>} [options] further fields of the request */
  async ask(query, options = {}) {
    const history = this.turns
      .filter(({ text }) => text)
      .slice(-HISTORY_TURNS)
      .flatMap(({ request, text }) => [
        { role: "user", content: request.query },
        { role: "assistant", content: text },
      ]);
    const turn = new Turn({ query, mode: this.mode, conversation_history: history, ...options });
    const { signal } = (this.#stop = new AbortController());
    this.turns.push(turn);
    this.#changed();
    try {
      const request = { ...turn.request, include_progress: true };
      const response = await call("POST", "/query/stream", request, { signal, headers: this.#headers });
      const id = response.headers.get(SESSION_HEADER);
      this.#headers = id ? { [SESSION_HEADER]: id } : {};
      turn.requestId = response.headers.get("X-Request-ID") ?? "";
      for await (const { response: piece = "", references, ...rest } of lines(response)) {
        turn.text += piece;
        turn.references = references ?? turn.references;
        Object.assign(turn.outcome, rest);
        this.#changed();
      }
    } catch (error) {
      turn.outcome.error = signal.aborted ? "You stopped this answer." : messageOf(error);
    }
    turn.done = true;
    this.#changed();
  }

  /** @param {Turn} turn @param {"up" | "down"} rating @param {string} [comment] */
  async rate(turn, rating, comment) {
    const feedback = {
      rating,
      comment: comment || undefined,
      request_id: turn.requestId,
      query: turn.request.query.slice(0, 1000),
    };
    await post("/feedback", feedback, { headers: this.#headers });
    turn.rating = rating;
    this.#changed();
  }

  stop() {
    this.#stop.abort();
  }

  clear() {
    this.stop();
    this.turns = [];
    this.#headers = {};
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
