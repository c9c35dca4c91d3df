// The table view's toolbar, and the line about the selected cell.
import { badge, fill, h, icon, key, menu, statusName, when } from "./dom.js";
import { position } from "./grid.js";

const rowKinds = { header: "Header", data: "Data", section: "Section", subtotal: "Subtotal", total: "Total", carried: "Carried forward" };

export const tableName = ({ title, regions }, index) => `${index + 1}. ${title || `Table on page ${regions?.[0]?.page ?? 1}`}`;

export class Tools {
  // on has open(index), reshape(action, more), split(), discard(), join(action), retitle(), undo(), redo(), nextFlag(), edit(cell, text) and rowKind().
  constructor(on) {
    this.on = on;
    this.picker = h("select", { id: "tables", "aria-label": "Table", onchange: () => on.open(this.picker.selectedIndex) });
    this.status = h("span");
    const item = (action, label, onclick = () => on.reshape(action)) => h("button", { "data-action": action, onclick }, label);
    const rows = () => [
      item("insert_row_above", "Insert a row above"), item("insert_row_below", "Insert a row below"),
      item("merge_rows", "Merge with the row below"), item("delete_row", "Delete the row"), item("part_table", "Start a new table at this row"), h("hr"), h("h3", null, "Mark the row as"),
      Object.entries(rowKinds).map(([kind, label]) =>
        h("button", { "data-kind": kind, onclick: () => on.reshape("mark_row", { kind }) }, label, kind === on.rowKind() && icon("tick"))),
    ];
    const columns = () => [item("split_column", "Split the column…", on.split), item("merge_columns", "Merge with the one on the right")];
    const whole = () => [
      item("set_title", "Correct the title…", on.retitle),
      this.picker.length > 1 && [item("join_below", "Join a table below…", () => on.join("join_below")), item("join_beside", "Join a table on the right…", () => on.join("join_beside"))],
      item("discard_table", "Discard: this is no table", on.discard),
    ];
    this.element = h(".tools", null, this.picker, this.status, h(".gap"),
      menu("Row", rows, { id: "row-menu" }), menu("Column", columns, { id: "column-menu" }),
      menu("Table", whole, { id: "table-menu" }),
      h("button.square.repeats", { id: "next-flag", "aria-label": "Next flagged cell", title: "Next flagged cell (F8)", onclick: on.nextFlag }, icon("flag")),
      h("button.square", { id: "undo", "aria-label": "Undo", title: "Undo (Ctrl+Z)", onclick: on.undo }, icon("undo")),
      h("button.square", { id: "redo", "aria-label": "Redo", title: "Redo (Ctrl+Y)", onclick: on.redo }, icon("redo")));
    this.detail = h(".detail", { id: "detail", "aria-live": "polite" });
  }

  showTables(tables, index) {
    fill(this.picker, tables.map((table, i) =>
      h("option", null, tableName(table, i), i !== index && table.status === "needs_review" && ` (${statusName(table.status).toLowerCase()})`)));
    this.picker.selectedIndex = index;
    fill(this.status, badge(tables[index].status));
  }

  showCell(table, cell) {
    const { review } = cell;
    const offer = table.offers[position(cell)];
    const verdict = review && `${{ confirmed: "Confirmed", corrected: "Corrected", illegible: "Marked illegible" }[review.verdict]} by ${review.by}, ${when(review.at)}.`;
    const say = (tone, shape, text) => h(`span.says.${tone}`, { title: text }, icon(shape), h("span", null, text));
    const stub = cell.col > 0 && table.cells.find((other) => other.col === 0 && other.row <= cell.row && cell.row < other.row + other.row_span);
    const place = cell.row < table.header_rows ? "Heading" : [stub?.text, table.columns[cell.col].name].filter(Boolean).join(" · ");
    const choice = (text) => h("button.other", { title: text, onclick: () => this.on.edit(cell, text) }, text);
    fill(this.detail,
      h("div", null, h("span.text", { title: cell.text }, cell.text || "empty"), h("span.place", { title: place }, place),
        cell.flags ? [offer.suggestions.map(choice), h("button", { onclick: () => this.on.edit(cell, cell.text) }, "Accept")]
          : h("span.faint.hint", null, "Type to correct, ", key("?"), " for illegible")),
      cell.flags && say("warn", "flag", offer.reasons.join(" ")),
      review && !cell.flags && say("person", "pen", review.verdict === "confirmed" ? verdict : `${verdict} It was ${review.was ? `read as ${review.was}` : "empty"}.`),
      !cell.flags && !review && cell.value && (cell.covered ? say("good", "tick", "A passed check takes in this figure.") : say("plain", "dash", "No passed check takes in this figure.")));
  }

  showSplitting(confirm) {
    fill(this.detail, h("div", null, h("span", null, "Click on the page where the column parts, or move the line with ", key("←"), " ", key("→")), h(".gap"),
      h("span.faint.hint", null, key("Esc"), " cancels"), h("button.primary", { id: "split", onclick: confirm }, "Split", key("Enter"))));
  }
}
