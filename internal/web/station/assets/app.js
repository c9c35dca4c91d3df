// The router and the bar. A view is a function that fills the page, and stops its
// work when its signal aborts.
import { ask, download } from "./api.js";
import { auditView } from "./audit.js";
import { badge, complain, fill, h, icon, menu, notice, number, statusOf } from "./dom.js";
import { historyView } from "./history.js";
import { inboxView } from "./inbox.js";
import { quickView } from "./quick.js";
import { offer } from "./reviewer.js";
import { Session } from "./session.js";
import { tableView } from "./tableview.js";

const [root, where, tabs, actions] = ["view", "where", "tabs", "actions"].map((id) => document.getElementById(id));
const documentViews = { review: quickView, table: tableView, audit: auditView, history: historyView };
const formats = {
  xlsx: "Excel workbook", csv: "CSV", json: "JSON", html: "HTML", md: "Markdown",
  records: "Sealed records", report: "Report to send on",
};

let session;
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  try {
    const [, first, id, name, ...rest] = location.hash.split("/").map(decodeURIComponent);
    if (first !== "d") {
      session = undefined;
      showHomeBar(first === "audit");
      return await (first === "audit" ? auditView : inboxView)({ root, signal });
    }
    const opened = session?.id === id ? session : await Session.open(id);
    if (signal.aborted) return;
    session = opened;
    const view = Object.hasOwn(documentViews, name) ? name : "table";
    showDocumentBar(view, signal);
    await documentViews[view]({ root, signal, session, args: rest.map(Number) });
  } catch (error) {
    if (!signal.aborted) fill(root, notice("warn", "This cannot be shown", h("p", null, error.message), h("a.button", { href: "#/" }, "Back to the inbox")));
  }
}

function tab(href, label, current, left) {
  return h("a", { href, "aria-current": current && "page" }, label, left > 0 && h("span.left", null, number(left)));
}

function showHomeBar(auditing) {
  document.title = "crossfoot";
  fill(where);
  fill(actions);
  fill(tabs, tab("#/", "Inbox", !auditing), tab("#/audit", "Audit", auditing));
}

function showDocumentBar(view, signal) {
  const { id, overview } = session;
  const show = () => {
    const { name, tally, left, unplaced } = session.overview;
    fill(where, h("a", { href: "#/" }, "Inbox"), icon("right"), h("strong", { title: name }, name), badge(statusOf(tally)));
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
    h("button", { "data-format": format, onclick: () => download(id, format).catch(complain) }, label, h("small", null, format))), { id: "download" }));
}

addEventListener("hashchange", route);
ask("station/documents").then((inbox) => offer(inbox.reviewer), () => {}).then(route);
