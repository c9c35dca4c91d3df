// The audit: a random sample of all delivered figures, and the error rate that it shows.
import { ask } from "./api.js";
import { Dealer } from "./dealer.js";
import { count, fill, h, number } from "./dom.js";

const sampleSizes = [25, 100, 400, 1000];

const percent = (share) => `${(share * 100).toFixed(share > 0 && share < 0.01 ? 2 : 1)}%`;

// Without a session, the audit is of the batch.
export async function auditView({ root, signal, session, batch }) {
  let size = 0;
  const head = h(".progress");
  const dealer = new Dealer({ audit: true, batch, document: session?.id, only: Boolean(session) }, { dealt, wanted: () => dealer.settled < size }, signal);

  function start(more) {
    [size, dealer.settled] = [more, 0];
    dealer.deal();
  }

  async function dealt({ cards }) {
    fill(head, cards.length > 0 && [h("strong", null, `${number(size - dealer.settled)} left`), h("progress", { max: size, value: dealer.settled }),
      h("button.quiet", { id: "stop", onclick: () => start(0) }, "Stop and see the estimate")]);
    return cards.length === 0 && verdict(await ask(`station/audit?${new URLSearchParams({ batch, document: session?.id ?? "" })}`), start);
  }

  fill(root, h(".scroll", null, h(".column.narrow", null, head, dealer.element)));
  await dealer.deal();
}

function verdict({ estimate, aside, figures, documents }, start) {
  const rest = Math.max(figures - estimate.seen - aside.seen, 0);
  const sizes = [...new Set(sampleSizes.map((size) => Math.min(size, rest)))];
  return h("section.panel.audit", null,
    h("h1", null, "How many figures are wrong?"),
    h("p.faint", null, figures === 0 ? "No figure has been delivered yet." : `Check a random sample against the page. It is drawn from all ${count(figures, "figure")} of ${count(documents, "document")}.`),
    estimate.seen > 0 && result(estimate, figures - estimate.seen),
    aside.seen > 0 && h("p.faint", { id: "aside" }, `${count(aside.seen, "earlier answer")}, ${number(aside.wrong)} wrong, will count when the sample comes to those figures.`),
    rest > 0 && h(".samples", null, sizes.map((size) =>
      h("button", { "data-size": size, onclick: () => start(size) },
        h("strong", null, `Check ${number(size)}${estimate.seen > 0 ? " more" : ""}`),
        h("small", null, size === rest ? "That is all of them" : `With no ${estimate.wrong > 0 ? "more errors" : "error"}: under ${percent(upperBound(estimate.wrong, estimate.seen + size))}`)))));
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
