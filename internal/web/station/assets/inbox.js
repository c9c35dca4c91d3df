// The inbox: a batch's account, uploads, and one page of its documents.
import { ask, documentPath, repeat } from "./api.js";
import { accountFigures, batchLink, skippedFiles } from "./batch.js";
import { badge, complain, count, fill, h, icon, inquire, number, statusOf, toast, when } from "./dom.js";
import { upload, uploads } from "./uploads.js";

const isBusy = (item) => ["uploading", "queued", "running"].includes(item.state);
const hasWork = ({ tally }) => tally.flagged + tally.failed_checks + tally.notes > 0;

// Each has its label, the account's count of it, and what the server is asked for.
const filters = [
  ["All"],
  ["To review", "to_review", { status: "needs_review" }],
  ["Waiting", "queued", { state: "queued" }],
  ["Reading", "running", { state: "running" }],
  ["Verified", "verified", { status: "verified" }],
  ["Reviewed", "reviewed", { status: "reviewed" }],
  ["Unverified", "unverified", { status: "unverified" }],
  ["No tables", "no_tables", { status: "no_tables" }],
  ["Not read", "failed", { state: "failed" }],
  ["Cancelled", "cancelled", { state: "cancelled" }],
];

const linkTo = (item) => `#/d/${encodeURIComponent(item.id)}/${hasWork(item) ? "review" : "table"}`;

export async function inboxView({ root, signal, batch }) {
  let inbox;
  let filter = filters[0];
  // afters has the cursor of each page up to the one in view.
  let afters = [""];
  // again is the document that the last upload turned out to be.
  let again;
  let asked = 0;
  let loading;
  let drawn = "";
  // acting has the documents whose Retry or Remove the list has yet to show.
  const acting = new Set();

  const summary = h(".summary");
  const skips = h("div");
  const chips = h(".segments", { role: "group", "aria-label": "Show" });
  const list = h(".panel");
  const pager = h(".pager");
  const search = h("input", { type: "search", placeholder: "Find by name", "aria-label": "Find by name", oninput: () => turnTo([""]) });
  const picker = h("input", { type: "file", id: "files", multiple: true, hidden: true, onchange: () => take(picker.files) });
  const drop = h("button.drop", { onclick: () => picker.click() }, icon("up"),
    h("span", null, h("strong", null, "Drop PDFs or scans here"), batch && " to add them to this batch", ", or choose files"));

  // A load that a later one overtakes ends with that one.
  const refresh = () => (loading = load());

  async function load() {
    const turn = ++asked;
    const answer = await ask(`station/documents?${new URLSearchParams({ batch, name: search.value.trim(), after: afters.at(-1), ...filter[2] })}`);
    if (turn !== asked) return loading;
    if (answer.account.skipped !== inbox?.account.skipped) skips.hidden = !fill(skips, batch && skippedFiles(answer.account)).firstChild;
    inbox = answer;
    draw();
  }

  function turnTo(pages, chosen = filter) {
    [afters, filter, again] = [pages, chosen, undefined];
    refresh().catch(complain);
  }

  function draw() {
    const { account, next } = inbox;
    const far = again && !inbox.items.some(({ id }) => id === again.id);
    const items = [...[...uploads].slice(0, 5), ...(far ? [again] : []), ...inbox.items];
    // Drawing again would take away the keyboard's focus.
    const state = JSON.stringify([items, account, next, filter, afters, again, uploads.size, [...acting]]);
    if (state === drawn) return;
    drawn = state;
    const focused = document.activeElement?.dataset.focus;
    fill(summary, accountFigures(account), uploads.size > 0 && h("span.faint", null, `${number(uploads.size)} to upload`),
      account.to_review > 0 && h("a.button.primary.large", { id: "start", href: batchLink(batch, "review"), "data-focus": "start" }, "Start reviewing", icon("right")));
    fill(chips, filters.filter((each) => each === filter || account[each[1]] !== 0).map((each) =>
      h("button", { "aria-pressed": String(each === filter), "data-focus": each[0], onclick: () => turnTo([""], each) }, each[0], each[1] && h("small", null, number(account[each[1]])))));
    fill(list, items.length ? lines(items, again?.id, acting, act) : h("p.empty", null, account.found > account.skipped ? "No document matches." : "No documents yet."));
    fill(pager, (next || afters.length > 1) && [
      h("button", { id: "previous", "data-focus": "previous", disabled: afters.length === 1, onclick: () => turnTo(afters.slice(0, -1)) }, icon("left"), "Previous"),
      h("button", { id: "next", "data-focus": "next", disabled: !next, onclick: () => turnTo([...afters, next]) }, "Next", icon("right"))]);
    if (focused) root.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  async function act(id, change) {
    again = undefined;
    acting.add(id);
    draw();
    await change.then(refresh).catch(complain);
    acting.delete(id);
    draw();
  }

  function take(files) {
    for (const file of files) {
      upload(file, batch).then((item) => {
        if (item?.known) toast(`${file.name} is already here as ${(again = item).names[0]}. Its row is marked.`, "warn");
        return signal.aborted || refresh();
      }).catch(() => {});
    }
    picker.value = "";
    draw();
  }

  const [batches] = await Promise.all([ask("station/batches"), refresh()]);
  if (signal.aborted) return;
  const drag = (event) => {
    event.preventDefault();
    drop.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag, { signal });

  fill(root, h(".scroll", null, h(".column.inbox", null,
    summary, h(".intake", null, batchPicker(batches, batch), drop, picker), skips, h(".filters", null, chips, search), list, pager)));
  repeat(signal, () => (uploads.size || inbox.items.some(isBusy) ? 500 : 2000), refresh);
}

function batchPicker(accounts, batch) {
  const names = [...new Set(["", ...accounts.map((account) => account.batch), batch])];
  async function choose() {
    let name = names[picker.selectedIndex];
    if (name === undefined) {
      const input = h("input", { id: "batch-name", "aria-label": "The batch's name", required: true });
      picker.selectedIndex = names.indexOf(batch);
      name = (await inquire("What is the new batch called?", "Continue", input)) ? input.value.trim() : batch;
    }
    location.hash = batchLink(name);
  }
  const picker = h("select", { id: "batch", "aria-label": "Batch", onchange: choose },
    names.map((name) => h("option", { selected: name === batch }, name || "All documents")), h("option", null, "New batch…"));
  return picker;
}

function lines(items, marked, acting, act) {
  return h("table.list.documents", null,
    h("thead", null, h("tr", null, h("th", null, "Document"), h("th", null, "Status"), h("th", null, "Left to do"),
      h("th.number", null, "Pages"), h("th.number", null, "Tables"), h("th.number", null, "Added"), h("th", { "aria-label": "Actions" }))),
    h("tbody", null, items.map((item) => line(item, item.id && item.id === marked, acting.has(item.id), act))));
}

function line(item, marked, disabled, act) {
  const done = item.state === "done";
  const [name, ...others] = item.names;
  const mayRetry = item.state === "failed" || item.state === "cancelled" || (done && item.failed_pages > 0);
  const retry = () => act(item.id, ask(`${documentPath(item.id)}/retry`, { method: "POST" }));
  const remove = async () => (await inquire("Remove this document?", "Remove", h("p", null, `${name} and its result leave every batch. Its corrections are kept.`)))
    && act(item.id, ask(documentPath(item.id), { method: "DELETE" }));
  return h("tr", { class: `${done ? "opens" : ""} ${marked ? "again" : ""}` },
    h("td.name", null, done ? h("a", { href: linkTo(item), "data-focus": item.id }, name) : name,
      others.length > 0 && h("small.faint", null, `Also ${others.slice(0, 3).join(", ")}`, others.length > 3 && ` and ${number(others.length - 3)} more`)),
    h("td", null, badge(done ? statusOf(item.tally) : item.state)),
    h("td.work", null, work(item)),
    h("td.number", null, item.pages ? number(item.pages) : ""),
    h("td.number", null, done ? number(item.tally.tables) : ""),
    h("td.number.faint", null, when(item.submitted)),
    h("td.number", null, mayRetry && h("button.quiet.retry", { disabled, onclick: retry }, "Retry"),
      item.id && h("button.quiet.square.remove", { "aria-label": `Remove ${name}`, title: "Remove", disabled, onclick: remove }, icon("cross"))));
}

function work(item) {
  if (item.state === "running") {
    return [h("progress", { max: item.pages || 1, value: item.pages_done }), item.pages > 0 && ` ${number(item.pages_done)} of ${count(item.pages, "page")}`];
  }
  if (item.state !== "done") return item.error;
  const { flagged, failed_checks: checks, notes } = item.tally;
  return [checks && count(checks, "check"), flagged && count(flagged, "cell"), notes && count(notes, "note"), item.problems?.[0]].filter(Boolean).join(", ");
}
