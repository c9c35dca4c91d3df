// Quick review: the cards of one document, or of a whole batch.
import { documentPath } from "./api.js";
import { batchLink, batchResults } from "./batch.js";
import { Dealer } from "./dealer.js";
import { count, fill, h, icon, notice, number } from "./dom.js";
import { save } from "./journal.js";

export async function quickView({ root, signal, session, batch }) {
  const progress = h(".progress");
  const dealer = new Dealer({ batch, document: session?.id, only: Boolean(session) }, { dealt }, signal);

  async function dealt({ cards, left, documents, held }) {
    const { settled } = dealer;
    fill(progress, cards.length > 0 && [
      h("strong", null, `${count(left, "card")} left`), !session && h("span.faint", null, `in this document, of ${number(documents)} to review`),
      h("progress", { max: settled + left, value: settled }), h("span.faint", null, `${number(settled)} settled`)]);
    if (cards.length > 0) return undefined;
    if (held) return notice("clock", "Others have the last cards", h("p", null, "Any that they give back will appear here."));
    await session?.refresh();
    return session ? documentDone(session, batch) : batchDone(batch, documents);
  }

  fill(root, h(".scroll", null, h(".column.narrow", null, progress, dealer.element)));
  await dealer.deal();
}

function batchDone(batch, stuck) {
  return notice(stuck > 0 ? "warn" : "tick", stuck > 0 ? "No cards left, but look at this" : "Nothing left to review",
    h("p", { id: "outcome" }, stuck > 0 ? `No card can settle ${count(stuck, "document")}. The inbox says why.` : "Every document that has been read is settled."),
    h(".buttons", null, h("a.button.primary.large", { href: batchLink(batch) }, "Back to the inbox"),
      h("button.large", { id: "zip", onclick: () => save(batchResults(batch, "xlsx")) }, icon("down"), "Download all as XLSX")));
}

function documentDone(session, batch) {
  const { tally, passed, unplaced, pages } = session.overview;
  const unread = pages.filter((page) => page.outcome === "failed");
  const clear = tally.status !== "needs_review";
  return notice(clear ? "tick" : "warn", clear ? "Nothing left to review" : "No flags left, but look at this",
    h("p", { id: "outcome" }, `${count(tally.tables, "table")}, ${count(passed, "check")} passed.`),
    unread.slice(0, 5).map((page) => h("p", null, `Page ${page.page} could not be read: ${page.error}`)),
    unread.length > 5 && h("p", null, `Nor could ${count(unread.length - 5, "more page")}.`),
    unplaced.length > 0 && h("p", null, h("a", { href: session.link("history") }, `${count(unplaced.length, "earlier correction")} could not be placed.`)),
    h(".buttons", null, h("a.button.primary.large", { href: batchLink(batch, "review") }, "Go on with the rest"),
      h("button.large", { id: "xlsx", onclick: () => save(`${documentPath(session.id)}/download?format=xlsx`) }, icon("down"), "Download XLSX")));
}
