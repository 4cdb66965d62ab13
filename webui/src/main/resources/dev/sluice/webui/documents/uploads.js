import { session } from "../shell/session.js";
import { toast } from "../ui/states.js";
import { Upload } from "./upload.js";
/** @import { Me } from "../shell/types.js" */
/** @import { Picked } from "./upload.js" */

/** Kept for each caller and knowledge base, so that an upload goes on, and is still shown, after a switch.
 * @type {Map<string, Uploads>} */
const all = new Map();

const running = () => [...all.values()].flatMap(({ list }) => list);

addEventListener("beforeunload", (event) => running().some(({ sending }) => sending) && event.preventDefault());
session.addEventListener("change", () => {
  if (!session.credential) {
    running().forEach((upload) => upload.stop());
    all.clear();
  }
});

/** This page's uploads to one knowledge base. It fires `progress` when the server has news of one, and `change` when
 * there is anything new to draw. */
export class Uploads extends EventTarget {
  /** @type {Upload[]} */
  list = [];
  #me;

  /** @param {Me} me */
  constructor(me) {
    super();
    this.#me = me;
  }

  /** @param {Me} me */
  static of(me) {
    const key = [me.id, me.tenant, me.kb].join(" ");
    const uploads = all.get(key) ?? new Uploads(me);
    all.set(key, uploads);
    return uploads;
  }

  /** @param {Picked[]} picked @param {boolean} replace whether they take the place of documents of their names */
  add(picked, replace = false) {
    if (picked.length === 0) return toast("There are no files in that folder.", "warn");
    const upload = new Upload(picked, this.#me, session.headers, (type) => this.dispatchEvent(new Event(type)));
    this.list.unshift(upload);
    upload.run(replace);
  }

  /** @param {Upload} upload */
  dismiss(upload) {
    upload.stop();
    this.list = this.list.filter((other) => other !== upload);
    this.dispatchEvent(new Event("change"));
  }
}
