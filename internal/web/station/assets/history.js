// History: the file's log of corrections, with those that no longer fit on top.
import { ask, documentPath } from "./api.js";
import { complain, count, fill, h, icon, number, when } from "./dom.js";
import { record } from "./journal.js";

const linesAtOnce = 500;
const onCell = ["set_text", "mark_illegible"];

const words = (name) => name.replaceAll("_", " ");
const text = (tag, value) => h(`${tag}.text`, null, value || "empty");

const descriptions = {
  set_text: (e) => (e.old === e.new ? ["Confirmed ", text("span", e.new)] : ["Corrected ", text("del", e.old), " to ", text("ins", e.new)]),
  mark_illegible: (e) => ["Marked ", text("del", e.old), " illegible"],
  insert_row_above: (e) => ["Inserted a row above ", text("span", e.old)],
  insert_row_below: (e) => ["Inserted a row below ", text("span", e.old)],
  delete_row: (e) => ["Deleted the row of ", text("span", e.old)],
  merge_rows: (e) => ["Merged the row of ", text("span", e.old), " with the next"],
  mark_row: (e) => ["Marked the row of ", text("span", e.old), ` as ${e.kind ?? "another kind"}`],
  split_column: (e) => ["Split the column of ", text("span", e.old)],
  merge_columns: (e) => ["Merged the column of ", text("span", e.old), " with the next"],
  part_table: (e) => ["Parted a table above ", text("span", e.old)],
  join_below: () => "Joined another table below",
  join_beside: () => "Joined another table on the right",
  set_title: (e) => ["Corrected the title ", text("del", e.old), " to ", text("ins", e.new)],
  sheet: ({ parts = [] }) => {
    const changes = parts.filter((part) => part.action !== "set_text" || part.old !== part.new);
    const confirmed = parts.length - changes.length;
    return [confirmed > 0 && h("div", null, `Confirmed ${count(confirmed, "cell")}`), changes.map((part) => h("div", null, describe(part)))];
  },
  discard_table: (e) => `Discarded a table on ${e.old}`,
  add_table: () => "Drew a box round a table",
  settle_table: (e) => `Closed a table's flag: ${words(e.kind ?? "")}`,
  settle_page: (e) => `Closed the page's flag: ${words(e.kind ?? "")}`,
  accept_check: (e) => ["Printed that way: ", text("span", e.old), " for ", text("span", e.new)],
  withdraw: (e) => `Withdrew change ${e.undoes} from one reading`,
  missing: () => "The log has a gap",
  undo: (e) => `Undid change ${e.undoes}`,
};

const describe = (entry) => descriptions[entry.action]?.(entry) ?? words(entry.action);

export async function historyView({ root, signal, session }) {
  const column = h(".column");
  let shown = linesAtOnce;
  let asked = 0;

  async function draw() {
    const turn = ++asked;
    const log = await ask(`${documentPath(session.id)}/entries`);
    if (turn !== asked) return;
    const { entries } = log;
    const undone = new Set(log.undone);
    const { unplaced, elsewhere, seen } = session.overview;
    const takeBack = (seq, button) => {
      button.disabled = true;
      record(session.id, { action: "undo", undoes: seq, seen }).catch(complain).then(() => (button.disabled = false));
    };
    const undo = (seq, label) => h("button.quiet", { onclick: (event) => takeBack(seq, event.currentTarget) }, icon("undo"), label);
    const more = () => {
      shown += linesAtOnce;
      draw().catch(complain);
    };
    fill(column,
      unplaced.length > 0 && h("section.panel.misfits", null,
        h("h2", null, icon("warn"), `${count(unplaced.length, "correction")} could not be placed`),
        h("p.faint", null, "The document now reads differently there. Make each again in the table if it is still needed, then withdraw it here."),
        unplaced.map((misfit) => h(".misfit", null,
          misfit.page === 0 ? h("span") : h("img", { loading: "lazy", alt: "The place on the page", src: cropOf(session, misfit) }),
          h("div", null, h("div", null, describe(entries.find(({ seq }) => seq === misfit.seq) ?? misfit)), h("small.faint", null, `${misfit.by}, page ${misfit.page}. ${misfit.reason}`)),
          h("a.button", { href: session.link(`table/-1/${misfit.page}`) }, "Open the page"), undo(misfit.seq, "Withdraw")))),
      h(".panel", null, entries.length === 0 ? h("p.empty", null, "Nobody has corrected this file yet.") : h("table.list", null,
        h("thead", null, h("tr", null, ["No.", "Change", "On the page", "Page", "Who", "When", ""].map((name) => h("th", null, name)))),
        h("tbody", null, entries.slice(-shown).reverse().map((entry) => h("tr", { class: undone.has(entry.seq) ? "faint" : "" },
          h("td.faint", null, number(entry.seq)),
          h("td", null, describe(entry), entry.audit && h("small.faint", null, " in an audit")),
          h("td", null, onCell.includes(entry.action) && h("img.snippet", { loading: "lazy", alt: "The place on the page", src: cropOf(session, entry) })),
          h("td", null, h("a", { href: session.link(`table/-1/${entry.page}`), title: "Open the page" }, entry.page)),
          h("td", null, entry.by),
          h("td.faint", null, when(entry.at)),
          h("td.number", null, undone.has(entry.seq) ? "Undone" : elsewhere.includes(entry.seq) ? "Not in this reading" : undo(entry.seq, entry.action === "undo" ? "Redo" : "Undo")))))),
      entries.length > shown && h("p.empty", null, h("button", { onclick: more }, "Show older changes"))));
  }

  session.watch(signal, () => draw().catch(complain));
  await draw();
  if (!signal.aborted) fill(root, h(".scroll", null, column));
}

function cropOf(session, { page, bbox: [x0, top, x1, bottom] }) {
  return `${documentPath(session.id)}/pages/${page}?box=${[x0 - 6, top - 4, x1 + 6, bottom + 4]}`;
}
