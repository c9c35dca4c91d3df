// The audit: a random sample of unflagged figures, and the error rate that it shows.
import { ask } from "./api.js";
import { CardView, preload } from "./card.js";
import { complain, count, fill, h, number, toast } from "./dom.js";
import { reviewer } from "./reviewer.js";
import { inTurn, post, unsaved } from "./session.js";

const sampleSizes = [25, 100, 400, 1000];

const percent = (share) => `${(share * 100).toFixed(share > 0 && share < 0.01 ? 2 : 1)}%`;

// Without a session, the audit is of all documents.
export async function auditView({ root, signal, session }) {
  const draw = (size) => ask(`station/audit?count=${size}&document=${encodeURIComponent(session?.id ?? "")}`);
  const made = [];
  let cards = [];
  let size = 0;
  let state = await draw(0);
  if (signal.aborted) return;

  const head = h(".progress");
  const body = h(".dealt");
  const view = new CardView({ settle, undo }, signal);

  function deal() {
    if (cards.length === 0) {
      view.clear();
      fill(head);
      return fill(body, verdict(state, start));
    }
    fill(head, h("strong", null, `${number(cards.length)} left`), h("progress", { max: size, value: size - cards.length }),
      h("button.quiet", { onclick: () => finish().catch(complain) }, "Stop and see the estimate"));
    fill(body, view.element);
    view.show(cards[0]);
    preload(cards);
  }

  async function start(wanted) {
    await reviewer();
    state = await draw(wanted);
    cards = state.cards;
    size = cards.length;
    deal();
  }

  async function finish() {
    cards = [];
    view.clear();
    state = await inTurn(() => draw(0));
    if (cards.length === 0) deal();
    await session?.refresh();
  }

  function settle(card, change) {
    cards.shift();
    inTurn(async () => {
      // A card that was refused would be missing from the sample.
      const { seen } = await post(card.document, { ...change, as_text: true, audit: session ? "document" : "all" });
      made.push({ card, seq: seen });
    }).catch((error) => complain(unsaved(change, error)));
    if (cards.length > 0) deal();
    else finish().catch(complain);
  }

  function undo() {
    inTurn(async () => {
      const last = made.pop();
      if (!last) return toast("Nothing to undo.");
      await post(last.card.document, { action: "undo", undoes: last.seq, seen: last.seq });
      cards.unshift(last.card);
      deal();
    }).catch(complain);
  }

  fill(root, h(".scroll", null, h(".column.narrow", null, head, body)));
  deal();
}

function verdict({ estimate, figures, documents }, start) {
  const sizes = [...new Set(sampleSizes.map((size) => Math.min(size, figures)))];
  return h("section.panel.audit", null,
    h("h1", null, "How many unflagged figures are wrong?"),
    h("p.faint", null, figures === 0 ? "No unflagged figure is left that nobody has looked at." : `Check a random sample against the page. There ${figures === 1 ? "is" : "are"} ${count(figures, "unflagged figure")} in ${count(documents, "document")} that nobody has looked at.`),
    estimate.seen > 0 && result(estimate, figures),
    figures > 0 && h(".samples", null, sizes.map((size) =>
      h("button", { "data-size": size, onclick: () => start(size).catch(complain) },
        h("strong", null, `Check ${number(size)}${estimate.seen > 0 ? " more" : ""}`),
        h("small", null, size === figures ? "That is all of them" : `With no ${estimate.wrong > 0 ? "more errors" : "error"}: under ${percent(upperBound(estimate.wrong, estimate.seen + size))}`)))));
}

function result({ seen, wrong, rate, low, high }, figures) {
  const scale = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1].find((top) => top >= high);
  const at = (share) => `${(share / scale) * 100}%`;
  const figure = (id, value, label) => h(".figure", null, h("strong", { id }, value), h("span", null, label));
  return h(".estimate", null,
    h(".summary", null,
      figure("rate", percent(rate), "Estimated error rate"),
      figure("interval", `${percent(low)} to ${percent(high)}`, "95% interval"),
      figure("sample", `${number(wrong)} of ${number(seen)}`, "Wrong in the sample")),
    h(".scale", { "aria-hidden": "true" }, h(".range", { style: { left: at(low), width: at(high - low) } }), h(".point", { style: { left: at(rate) } })),
    h(".ends.faint", { "aria-hidden": "true" }, h("span", null, "0%"), h("span", null, `${scale * 100}%`)),
    figures > 0 && h("p", null, `Of the other ${number(figures)}, expect between ${number(Math.floor(low * figures))} and ${number(Math.ceil(high * figures))} to be wrong.`));
}

// upperBound is the top of Wilson's 95% interval, to help in choosing a sample's size.
function upperBound(wrong, seen) {
  const z = 1.959964;
  return (wrong + (z * z) / 2 + z * Math.sqrt((wrong * (seen - wrong)) / seen + (z * z) / 4)) / (seen + z * z);
}
