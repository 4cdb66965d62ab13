import { ApiError, get, pause, postForm, remove } from "../shell/api.js";
import { plural, size } from "../ui/format.js";
import { messageOf } from "../ui/states.js";
/** @import { Me, Notice, Track } from "../shell/types.js" */

/** A file that the user chose. It has no `file` if the browser did not read it.
 * @typedef {{ path: string, file?: File }} Picked */
/** @typedef {Required<Picked>} Sendable */

const BATCH_FILES = 500;
const BATCH_BYTES = 32 << 20;
/** What a file's part of a form takes beside its bytes and its path. */
const PART_BYTES = 256;
const TRACKS_A_LOOK = 8;
/** With a pause of 2 s, enough to outlast a restart. */
const ATTEMPTS = 30;

/** One drop or pick: its files are sent in batches, and each batch is followed to its end. */
export class Upload {
  files = 0;
  bytes = 0;
  sentBytes = 0;
  sending = true;
  /** Why sending pauses, if it does. */
  waiting = "";

  /** What was never sent. @type {{ errors: Notice[], skipped: Notice[], warnings: Notice[] }} */
  #unsent = { errors: [], skipped: [], warnings: [] };
  /** @type {Map<string, Track | undefined>} */
  #tracks = new Map();
  /** The tracks that have not ended, the one that was looked at longest ago first. @type {string[]} */
  #open = [];
  /** @type {Sendable[][]} */
  #batches = [];
  #life = new AbortController();
  #picked;
  #options;
  #notify;

  /** @param {Picked[]} picked @param {Me} me @param {Record<string, string>} headers
   * @param {(type: "change" | "progress") => void} notify */
  constructor(picked, me, headers, notify) {
    const tops = new Set(picked.map(({ path }) => path.split("/")[0]));
    this.name = tops.size === 1 ? [...tops][0] : plural(picked.length, "file");
    this.#options = { headers, signal: this.#life.signal };
    this.#notify = notify;
    this.#picked = picked;
    this.#plan(picked, me);
  }

  get finished() {
    return !this.sending && this.#open.length === 0;
  }

  get unpacking() {
    return this.#open.some((id) => this.#tracks.get(id)?.current_step === "unpacking");
  }

  /** @param {"total" | "searchable" | "processed" | "failed"} which */
  documents(which) {
    return [...this.#tracks.values()].reduce((sum, track) => sum + (track?.[`documents_${which}`] ?? 0), 0);
  }

  /** @param {"errors" | "skipped" | "warnings"} kind */
  notices(kind) {
    return [this.#unsent, ...this.#tracks.values()].flatMap((source) => source?.[kind] ?? []);
  }

  /** The files that are now kept beside an older document of their name. */
  get namesakes() {
    const warned = this.notices("warnings").filter(({ error_code: code }) => code === "SAME_NAME");
    const paths = new Set(warned.map(({ file_path: path }) => path));
    return paths.size === 0 ? [] : this.#picked.filter(({ path }) => paths.has(path.normalize()));
  }

  /** @param {boolean} replace */
  async run(replace) {
    this.#notify("change");
    this.#follow();
    /** @type {unknown} */
    let fatal;
    for (const batch of this.#batches.splice(0)) {
      try {
        if (fatal) throw fatal;
        await this.#send(batch, replace);
      } catch (error) {
        const code = error instanceof ApiError ? error.code : "UNAVAILABLE";
        batch.forEach(({ path }) => this.#note("errors", path, code, messageOf(error)));
        // The next batch would meet the same refusal, unless it was about this one's content.
        if (!(error instanceof ApiError && [400, 413, 422].includes(error.status))) fatal = error;
      }
    }
    this.sending = false;
    this.waiting = "";
    this.#notify("change");
  }

  stop() {
    this.#life.abort();
  }

  /** Stops, and removes what has been accepted. */
  async cancel() {
    this.stop();
    for (const id of [...this.#tracks.keys()]) {
      await remove(`/uploads/${id}`, undefined, { headers: this.#options.headers });
      this.#tracks.delete(id);
    }
    this.#notify("progress");
  }

  /** @param {Picked[]} picked @param {Me} me */
  #plan(picked, me) {
    let room = 0;
    for (const { path, file } of picked) {
      if (path.includes("/.")) {
        this.#note(
          "skipped",
          path,
          "HIDDEN_FILE",
          "Hidden files and folders are left out. Add one by itself to ingest it.",
        );
      } else if (!file) {
        this.#note("errors", path, "UNREADABLE", "The browser could not read it. Check its permissions.");
      } else if (file.size === 0 && path.includes("/")) {
        this.#note("skipped", path, "EMPTY_FILE", "The file is empty.");
      } else if (file.size > me.upload_size) {
        const limit = `\`limits.upload-size\` is ${size(me.upload_size)}`;
        this.#note("errors", path, "PAYLOAD_TOO_LARGE", `It has ${size(file.size)}, and ${limit}. Split it.`);
      } else {
        const weight = file.size + 3 * path.length + PART_BYTES;
        if (weight > room || this.#batches.at(-1)?.length === Math.min(BATCH_FILES, me.batch_items)) {
          this.#batches.push([]);
          room = Math.min(BATCH_BYTES, me.upload_size - PART_BYTES);
        }
        this.#batches.at(-1)?.push({ path, file });
        room -= weight;
        this.files++;
        this.bytes += file.size;
      }
    }
  }

  /** Sending a batch again is safe: the same name with the same bytes is the same document.
   * @param {Sendable[]} batch @param {boolean} replace */
  async #send(batch, replace) {
    const form = new FormData();
    form.append("replace", String(replace));
    batch.forEach(({ path, file }) => form.append("files", file, path));
    const before = this.sentBytes;
    const bytes = batch.reduce((sum, { file }) => sum + file.size, 0);
    const progress = (/** @type {number} */ share) => {
      this.sentBytes = before + share * bytes;
      this.#notify("change");
    };
    for (let failures = 0; ;) {
      this.#life.signal.throwIfAborted();
      try {
        const path = batch.length === 1 ? "/documents/file" : "/documents/files";
        const { track_id: id } = await postForm(path, form, this.#options, progress);
        this.#tracks.set(id, undefined);
        this.#open.push(id);
        this.waiting = "";
        this.#notify("progress");
        return progress(1);
      } catch (error) {
        const passing = error instanceof ApiError && [0, 429, 502, 503, 504].includes(error.status);
        if (!passing || this.#life.signal.aborted || (error.status !== 429 && ++failures === ATTEMPTS)) throw error;
        this.waiting = error.message;
        progress(0);
        await pause(1000 * error.retrySeconds, this.#life.signal);
      }
    }
  }

  async #follow() {
    while (!this.finished && !this.#life.signal.aborted) {
      await pause(700, this.#life.signal);
      await Promise.all(this.#open.slice(0, TRACKS_A_LOOK).map((id) => this.#look(id)));
      this.#notify("progress");
      this.#notify("change");
    }
  }

  /** The lists can be long, so they are fetched once, at the end. @param {string} id */
  async #look(id) {
    let ended = false;
    try {
      /** @type {Track} */
      const brief = await get(`/documents/status/${id}?brief=true`, this.#options);
      this.#tracks.set(id, brief.current_step === "done" ? await get(`/documents/status/${id}`, this.#options) : brief);
      ended = brief.current_step === "done";
    } catch (error) {
      // Unless its knowledge base is gone, the next look tries again.
      ended = error instanceof ApiError && error.status === 404;
    }
    this.#open = [...this.#open.filter((other) => other !== id), ...(ended ? [] : [id])];
  }

  /** @param {"errors" | "skipped"} kind @param {string} path @param {string} code @param {string} detail */
  #note(kind, path, code, detail) {
    this.#unsent[kind].push({ file_path: path, error_code: code, detail });
  }
}
