// Quick review: the document's cards, one at a time.
import { download } from "./api.js";
import { CardView, identity, preload } from "./card.js";
import { complain, count, fill, h, icon, key, notice, number } from "./dom.js";
import { nextToReview } from "./inbox.js";
import { reviewer } from "./reviewer.js";

export async function quickView({ root, signal, session }) {
  const sent = new Set();
  const skipped = new Set();
  let settled = 0;
  let waiting = false;

  const progress = h(".progress");
  const body = h(".dealt");
  const view = new CardView({ settle, undo, skip, open }, signal);

  function queue() {
    const cards = session.overview.cards.filter((card) => !sent.has(identity(card)));
    if (cards.every((card) => skipped.has(identity(card)))) skipped.clear();
    return cards.filter((card) => !skipped.has(identity(card)));
  }

  function deal({ first, unasked } = {}) {
    if (signal.aborted) return;
    const cards = queue();
    const card = cards.find(first ?? (() => true)) ?? cards[0];
    showProgress();
    if (!card) {
      view.clear();
      return fill(body, sent.size === 0 && finished(session, signal));
    }
    if (!view.element.isConnected) fill(body, view.element);
    view.show(card, { unasked });
    preload(cards);
  }

  function showProgress() {
    const left = session.overview.left - session.overview.cards.filter((card) => sent.has(identity(card))).length;
    fill(progress, left > 0 && [h("strong", null, `${number(left)} left`), h("progress", { max: settled + left, value: settled }), h("span.faint", null, `${number(settled)} settled`)]);
  }

  // The card in view stays while it stands as it is, or has been typed in.
  function changed() {
    if (waiting) return;
    const fresh = view.card && session.overview.cards.find((card) => identity(card) === identity(view.card));
    if (view.edited || (fresh && looks(fresh) === looks(view.card))) {
      showProgress();
      preload(queue());
    } else {
      deal({ first: fresh && ((card) => card === fresh), unasked: Boolean(view.card) });
    }
  }

  async function settle(card, change) {
    sent.add(identity(card));
    settled++;
    // Mending a check may clear the next card too, so that one waits for the answer.
    waiting = card.failed.length > 0;
    if (waiting) view.clear();
    else deal();
    await session.send(change).catch((error) => {
      settled--;
      complain(error);
    });
    sent.delete(identity(card));
    if (card.failed.length > 0) waiting = false;
    changed();
  }

  async function undo() {
    const change = await session.undo().catch(complain);
    if (!change) return;
    settled = Math.max(settled - 1, 0);
    deal({ first: (card) => card.page === change.page && String(card.bbox) === String(change.bbox) });
  }

  function skip(card) {
    skipped.add(identity(card));
    deal();
  }

  function open(card) {
    location.hash = session.link(card.kind === "page" ? `table/-1/${card.page}` : `table/${card.table}/${card.page}/${card.row}/${card.col}`);
  }

  if (session.overview.left > 0) await reviewer();
  if (signal.aborted) return;
  fill(root, h(".scroll", null, h(".column.narrow", null, progress, body)));
  deal();
  session.watch(signal, changed);
}

const looks = (card) => JSON.stringify([card.text, card.suggestions, card.reasons, card.failed]);

function finished(session, signal) {
  const { tally, passed, unplaced, pages } = session.overview;
  const unread = pages.filter((page) => page.outcome === "failed");
  const clear = tally.status !== "needs_review";
  const onward = h("span");
  nextToReview(session.id).then((href) => {
    if (signal.aborted) return;
    fill(onward, h("a.button.primary.large", { href: href ?? "#/" }, href ? "Next document" : "Back to the inbox", key("Enter")));
    onward.firstChild.focus();
  }, complain);
  return notice(clear ? "tick" : "warn", clear ? "Nothing left to review" : "No flags left, but look at this",
    h("p", { id: "outcome" }, `${count(tally.tables, "table")}, ${count(passed, "check")} passed.`),
    unread.slice(0, 5).map((page) => h("p", null, `Page ${page.page} could not be read: ${page.error}`)),
    unread.length > 5 && h("p", null, `Nor could ${count(unread.length - 5, "more page")}.`),
    unplaced.length > 0 && h("p", null, h("a", { href: session.link("history") }, `${count(unplaced.length, "earlier correction")} could not be placed.`)),
    h(".buttons", null, onward, h("button.large", { id: "xlsx", onclick: () => download(session.id, "xlsx").catch(complain) }, icon("down"), "Download XLSX")));
}
