// A session is one open document, and keeps its overview up to date.
import { ask, documentPath, repeat } from "./api.js";
import { journal } from "./journal.js";

export class Session extends EventTarget {
  #asking = Promise.resolve();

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

  // keepUp looks for changes, also by other people, until signal aborts.
  keepUp(signal) {
    journal.addEventListener("recorded", () => this.refresh().catch(() => {}), { signal });
    repeat(signal, () => 2500, () => this.refresh());
  }

  watch(signal, changed) {
    this.addEventListener("change", changed, { signal });
  }

  // One question at a time, so that no older overview follows a newer one.
  refresh() {
    const asked = this.#asking.then(async () => {
      const overview = await ask(`${documentPath(this.id)}?seen=${this.overview.seen}`);
      if (!overview) return;
      this.overview = overview;
      this.dispatchEvent(new Event("change"));
    });
    this.#asking = asked.catch(() => {});
    return asked;
  }
}
