// The dealer shows the cards that the server deals, one at a time, for quick review and
// the audit. A card goes only when its answer has been saved.
import { repeat } from "./api.js";
import { CardView } from "./card.js";
import { preload } from "./crops.js";
import { fill, h, notice, toast } from "./dom.js";
import { placeOf, record } from "./journal.js";
import { reviewer } from "./reviewer.js";
import { askForCards, sitAt } from "./seat.js";

export class Dealer {
  // settled counts the answers given here, less those undone.
  settled = 0;
  #skipped = [];
  #waiting = false;

  // scope is a batch or, with only, one document. on has dealt(hand), which gives what to
  // show where the hand is empty, and may have wanted(), whether to deal at all.
  constructor(scope, on, signal) {
    Object.assign(this, { scope, on, signal, document: scope.document, element: h(".dealt") });
    this.view = new CardView({
      settle: (card, change) => this.#settle(card, change),
      leave: () => this.deal(),
      step: (step) => this.#step(step),
      // An audit that could be skipped through would be no random sample.
      skip: !scope.audit && ((card) => this.#skip(card)),
      open: !scope.audit && openInTable,
    }, signal);
    repeat(signal, () => 2000, async () => this.#waiting && this.deal());
  }

  async deal(want) {
    this.#waiting = false;
    this.view.hold(true);
    try {
      const hand = await this.#ask(want);
      if (!this.signal.aborted) await this.#show(hand);
    } catch (error) {
      this.#waiting = true;
      this.#rest(notice("warn", "No card could be dealt", h("p", null, error.message)));
    }
  }

  async #ask(want) {
    if (this.on.wanted?.() === false) {
      sitAt();
      return { cards: [] };
    }
    await reviewer();
    if (this.signal.aborted) return undefined;
    const hand = await askForCards({ ...this.scope, document: this.document, want, skipped: this.#skipped });
    if (hand.cards.length > 0 || this.#skipped.length === 0) return hand;
    this.#skipped = [];
    return this.#ask(want);
  }

  async #show(hand) {
    const [card, next] = hand.cards;
    const instead = await this.on.dealt(hand);
    if (!card) {
      this.#waiting = hand.held;
      return this.#rest(instead);
    }
    this.document = card.document;
    if (!this.view.element.isConnected) fill(this.element, this.view.element);
    this.view.show(card);
    return next && preload(next);
  }

  #rest(instead) {
    this.view.clear();
    this.view.hold(false);
    fill(this.element, instead);
  }

  async #settle(card, change) {
    await record(card.document, { ...change, audit: this.scope.audit && (this.scope.only ? "document" : "all") });
    this.settled++;
    await this.deal();
  }

  #skip(card) {
    // The longest skipped come round again before the list outgrows a request.
    const mostSkipped = 4000;
    this.#skipped = [...this.#skipped, ...card.claims].slice(-mostSkipped);
    this.deal();
  }

  async #step(step) {
    this.view.hold(true);
    const taken = await step();
    if (!taken) return this.view.hold(false);
    const { id, change, redone } = taken;
    this.settled = Math.max(this.settled + (redone ? 1 : -1), 0);
    if (id === this.scope.document || !this.scope.only) this.document = id;
    else toast(`${redone ? "Redone" : "Undone"} in another document.`, "warn", { label: "Show", run: () => (location.hash = `#/d/${encodeURIComponent(id)}/history`) });
    return this.deal(placeOf(change.parts?.[0] ?? change));
  }
}

function openInTable({ document: id, kind, table, page, row, col, spot }) {
  const at = kind === "page" || spot ? `${kind === "page" ? -1 : table}/${spot?.page ?? page}` : `${table}/${page}/${row}/${col}`;
  location.hash = `#/d/${encodeURIComponent(id)}/table/${at}`;
}
