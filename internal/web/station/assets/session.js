// A session is one open document: its overview, and the changes on their way.
import { ask, documentPath, repeat } from "./api.js";
import { count, toast } from "./dom.js";
import { reviewer } from "./reviewer.js";

const client = crypto.getRandomValues(new Uint32Array(2)).join("-");

let line = Promise.resolve();
let unsent = 0;

addEventListener("beforeunload", (event) => unsent > 0 && event.preventDefault());

// inTurn runs tasks one after another, so changes arrive in the order they were made.
export function inTurn(task) {
  unsent++;
  const result = line.then(task).finally(() => unsent--);
  line = result.catch(() => {});
  return result;
}

// post records a change, and gives the new overview, whose seen is the change's number.
export async function post(id, change) {
  const body = JSON.stringify({ ...change, by: await reviewer(), client });
  return ask(`${documentPath(id)}/entries`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}

export const placeOf = ({ page, bbox, row, col }) => ({ page, bbox, row, col });

export const acceptance = (check) => ({ action: "accept_check", kind: check.kind, old: check.printed, new: check.computed });

export class Session extends EventTarget {
  #made = [];
  #refused = "";

  static async open(id) {
    return new Session(await ask(documentPath(id)));
  }

  constructor(overview) {
    super();
    this.id = overview.id;
    this.overview = overview;
  }

  link(view) {
    return `#/d/${encodeURIComponent(this.id)}/${view}`;
  }

  // watch calls back after every change, also by other people, until signal aborts.
  watch(signal, changed) {
    this.addEventListener("change", changed, { signal });
    repeat(signal, () => 2500, () => this.refresh());
  }

  async refresh() {
    const before = this.overview;
    const overview = await ask(`${documentPath(this.id)}?seen=${before.seen}`);
    if (overview && this.overview === before && unsent === 0) this.#take(overview);
  }

  send(change) {
    return inTurn(async () => {
      const before = this.overview;
      const after = await this.#post(change);
      if (change.action !== "undo") this.#made.push({ seq: after.seen, change });
      if (change.action === "set_text") announce(before, after);
    });
  }

  // undo takes back this tab's last change, and gives that change.
  undo() {
    return inTurn(async () => {
      const last = this.#made.pop();
      if (!last) return toast("Nothing to undo here. Older changes are under History.");
      await this.#post({ action: "undo", undoes: last.seq, seen: last.seq });
      toast("Undone");
      return last.change;
    });
  }

  // Text among figures is taken for a slip, until it is entered a second time.
  async #post(change) {
    const typed = JSON.stringify([change.page, change.bbox, change.new]);
    try {
      return this.#take(await post(this.id, { ...change, as_text: typed === this.#refused }));
    } catch (error) {
      this.#refused = typed;
      await ask(`${documentPath(this.id)}?seen=-1`).then((overview) => this.#take(overview), () => {});
      throw unsaved(change, error);
    }
  }

  #take(overview) {
    this.overview = overview;
    this.dispatchEvent(new Event("change"));
    return overview;
  }
}

// unsaved repeats what was typed, so that it is not lost with the refusal.
export function unsaved(change, error) {
  return new Error(`${change.action === "set_text" ? `“${change.new}” was not saved.` : "Not saved."} ${error.message}`);
}

function announce(before, after) {
  const mended = Math.min(before.tally.failed_checks - after.tally.failed_checks, after.passed - before.passed);
  const cleared = before.tally.flagged - after.tally.flagged - 1;
  if (mended <= 0) return;
  const checks = mended === 1 ? "The check now passes" : `${mended} checks now pass`;
  toast(cleared > 0 ? `${checks}, which clears ${count(cleared, "more flag")}.` : `${checks}.`);
}
