// The inbox: uploads, progress, and documents by what they need.
import { ask, repeat } from "./api.js";
import { badge, count, fill, h, icon, number, statusOf, toast, when } from "./dom.js";

const isBusy = (item) => ["uploading", "queued", "running"].includes(item.state);
const isOpen = (item) => item.state === "done" && item.tally.status === "needs_review";
const hasWork = ({ tally }) => tally.flagged + tally.failed_checks + tally.notes > 0;

const filters = {
  All: () => true,
  "To review": isOpen,
  Reading: isBusy,
  Finished: (item) => item.state === "done" && !isOpen(item),
  "Not read": (item) => item.state === "failed" || item.state === "cancelled",
};

const linkTo = (item) => `#/d/${encodeURIComponent(item.id)}/${hasWork(item) ? "review" : "table"}`;

// nextToReview gives the address of the most urgent document other than this one.
export async function nextToReview(id) {
  const { items } = await ask("station/documents");
  const next = items.find((item) => item.id !== id && isOpen(item) && hasWork(item));
  return next && linkTo(next);
}

// Uploads go on while the person looks at other views.
const uploads = new Set();
let uploading = Promise.resolve();

function upload(file, changed) {
  const item = { name: file.name, state: "uploading", submitted: Date.now() };
  uploads.add(item);
  uploading = uploading
    .then(() => ask(`station/documents?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }))
    .catch((error) => toast(`${file.name} was not taken: ${error.message}`, "bad"))
    .then(() => uploads.delete(item))
    .then(changed)
    .catch(() => {});
}

addEventListener("beforeunload", (event) => uploads.size > 0 && event.preventDefault());

export async function inboxView({ root, signal }) {
  let inbox = await ask("station/documents");
  let filter = "All";
  let drawn = "";
  let pressed = false;
  if (signal.aborted) return;

  const summary = h(".summary");
  const chips = h(".segments", { role: "group", "aria-label": "Show" });
  const list = h(".panel");
  const search = h("input", { type: "search", placeholder: "Find by name", "aria-label": "Find by name", oninput: draw });
  const picker = h("input", { type: "file", id: "files", multiple: true, hidden: true, onchange: () => take(picker.files) });
  const drop = h("button.drop", { onclick: () => picker.click() }, icon("up"),
    h("span", null, h("strong", null, "Drop PDFs or scans here"), ", or choose files"), h("small", null, "PDF, PNG, JPEG and TIFF"));

  function draw() {
    const items = [...uploads, ...inbox.items];
    // Drawing again would take away the keyboard's focus, and the row under a click.
    const state = JSON.stringify([items, filter, search.value]);
    if (state === drawn || pressed) return;
    drawn = state;
    const focused = document.activeElement?.dataset.focus;
    const shown = items.filter(filters[filter]).filter((item) => item.name.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(summary, figures(items));
    fill(chips, Object.entries(filters).map(([name, test]) =>
      h("button", { "aria-pressed": String(name === filter), "data-focus": name, onclick: () => choose(name) }, name, h("small", null, number(items.filter(test).length)))));
    fill(list, shown.length ? lines(shown) : h("p.empty", null, items.length ? "No document matches." : "No documents yet."),
      inbox.full && h("p.empty", null, `These are the first ${number(inbox.items.length)}. More appear as these are cleared.`));
    if (focused) root.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
  }

  function choose(name) {
    filter = name;
    draw();
  }

  async function refresh() {
    inbox = await ask("station/documents");
    draw();
  }

  function take(files) {
    for (const file of files) upload(file, refresh);
    picker.value = "";
    draw();
  }

  const drag = (event) => {
    event.preventDefault();
    drop.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => (pressed = type === "pointerdown"), { signal });
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag, { signal });

  fill(root, h(".scroll", null, h(".column", null, summary, drop, picker, h(".filters", null, chips, search), list)));
  draw();
  repeat(signal, () => (uploads.size || inbox.items.some(isBusy) ? 500 : 2000), refresh);
}

function figures(items) {
  const done = items.filter((item) => item.state === "done");
  const sum = (name) => done.reduce((total, item) => total + item.tally[name], 0);
  const figure = (n, one, many = one) => h(".figure", null, h("strong", null, number(n)), h("span", null, n === 1 ? one : many));
  const first = done.find((item) => isOpen(item) && hasWork(item));
  return [
    figure(sum("flagged"), "Cell left", "Cells left"),
    figure(sum("failed_checks"), "Failed check", "Failed checks"),
    figure(done.filter(isOpen).length, "Document to review", "Documents to review"),
    figure(items.filter(filters.Finished).length, "Finished"),
    first && h("a.button.primary.large", { id: "start", href: linkTo(first), "data-focus": "start" }, "Start reviewing", icon("right")),
  ];
}

function lines(items) {
  return h("table.list.documents", null,
    h("thead", null, h("tr", null, h("th", null, "Document"), h("th", null, "Status"), h("th", null, "Left to do"),
      h("th.number", null, "Pages"), h("th.number", null, "Tables"), h("th.number", null, "Added"))),
    h("tbody", null, items.map(line)));
}

function line(item) {
  const done = item.state === "done";
  return h("tr", { class: done ? "opens" : "" },
    h("td.name", null, done ? h("a", { href: linkTo(item), "data-focus": item.id }, item.name) : item.name),
    h("td", null, badge(done ? statusOf(item.tally) : item.state)),
    h("td.work", null, work(item)),
    h("td.number", null, item.pages ? number(item.pages) : ""),
    h("td.number", null, done ? number(item.tally.tables) : ""),
    h("td.number.faint", null, when(item.submitted)));
}

function work(item) {
  if (item.state === "running") {
    return [h("progress", { max: item.pages || 1, value: item.pages_done }), item.pages > 0 && ` ${number(item.pages_done)} of ${count(item.pages, "page")}`];
  }
  if (item.state !== "done") return item.error;
  const { flagged, failed_checks: checks, notes } = item.tally;
  return [checks && count(checks, "check"), flagged && count(flagged, "cell"), notes && count(notes, "note"), item.problems?.[0]].filter(Boolean).join(", ");
}
