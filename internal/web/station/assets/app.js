// The router and the bar. A view is a function that fills the page, and stops its
// work when its signal aborts.
import { ask, documentPath } from "./api.js";
import { auditView } from "./audit.js";
import { batchDownloads, batchLink } from "./batch.js";
import { badge, fill, h, icon, menu, notice, number, statusOf } from "./dom.js";
import { historyView } from "./history.js";
import { inboxView } from "./inbox.js";
import { save } from "./journal.js";
import { quickView } from "./quick.js";
import { offer } from "./reviewer.js";
import { sitAt } from "./seat.js";
import { Session } from "./session.js";
import { tableView } from "./tableview.js";

const [root, where, tabs, actions] = ["view", "where", "tabs", "actions"].map((id) => document.getElementById(id));
const batchViews = { "": inboxView, review: quickView, audit: auditView };
const documentViews = { review: quickView, table: tableView, audit: auditView, history: historyView };
const formats = {
  xlsx: "Excel workbook", csv: "CSV", json: "JSON", html: "HTML", md: "Markdown",
  records: "Sealed records", report: "Report to send on",
};

let session;
// A document's views lead back to the batch that it was opened from.
let batch = "";
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  // The view that is left takes no more keys or clicks.
  fill(root);
  try {
    const [, first, id, name, ...rest] = location.hash.split("/").map(decodeURIComponent);
    if (first !== "d") {
      const wanted = (first === "b" ? name : first) ?? "";
      const view = Object.hasOwn(batchViews, wanted) ? wanted : "";
      [session, batch] = [undefined, first === "b" ? id ?? "" : ""];
      showBatchBar(view);
      sitAt();
      return await batchViews[view]({ root, signal, batch });
    }
    const opened = await Session.open(id);
    if (signal.aborted) return;
    session = opened;
    const view = Object.hasOwn(documentViews, name) ? name : "table";
    showDocumentBar(view, signal);
    sitAt(id, session.overview.name);
    session.keepUp(signal);
    await documentViews[view]({ root, signal, session, batch, args: rest.map(Number) });
  } catch (error) {
    if (!signal.aborted) fill(root, notice("warn", "This cannot be shown", h("p", null, error.message), h("a.button", { href: "#/" }, "Back to the inbox")));
  }
}

function tab(href, label, current, left) {
  return h("a", { href, "aria-current": current && "page" }, label, left > 0 && h("span.left", null, number(left)));
}

function showBatchBar(view) {
  document.title = batch ? `${batch} · crossfoot` : "crossfoot";
  fill(where, batch && [h("a", { href: "#/" }, "All documents"), icon("right"), h("strong", { title: batch }, batch)]);
  fill(actions, batchDownloads(batch));
  fill(tabs, Object.entries({ "": "Inbox", review: "Quick review", audit: "Audit" }).map(([name, label]) => tab(batchLink(batch, name), label, name === view)));
}

function showDocumentBar(view, signal) {
  const { id, overview } = session;
  let shown;
  const show = () => {
    const { name, tally, left, unplaced } = session.overview;
    // A link that is replaced while it is pressed loses the click.
    const now = JSON.stringify([name, statusOf(tally), left, unplaced.length]);
    if (now === shown) return;
    shown = now;
    fill(where, h("a", { href: batchLink(batch) }, "Inbox"), icon("right"), h("strong", { title: name }, name), badge(statusOf(tally)));
    fill(tabs,
      tab(session.link("review"), "Quick review", view === "review", left),
      tab(session.link("table"), "Table", view === "table"),
      tab(session.link("audit"), "Audit", view === "audit"),
      tab(session.link("history"), "History", view === "history", unplaced.length));
  };
  document.title = `${overview.name} · crossfoot`;
  session.addEventListener("change", show, { signal });
  show();
  fill(actions, menu([icon("down"), "Download"], () => Object.entries(formats).map(([format, label]) =>
    h("button", { "data-format": format, onclick: () => save(`${documentPath(id)}/download?format=${format}`) }, label, h("small", null, format))), { id: "download" }));
}

ask("station/reviewer").then(offer, () => {}).then(() => {
  addEventListener("hashchange", route);
  route();
});
