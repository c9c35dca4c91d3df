// The table view ties the sheet, the grid, the checks and the tools together.
// Its address is table/INDEX/PAGE/ROW/COLUMN, where index -1 is the page's first.
import { ask, documentPath } from "./api.js";
import { checkIdentity, Checks } from "./checks.js";
import { complain, fill, h, inquire, notice, toast } from "./dom.js";
import { Grid, lies, position } from "./grid.js";
import { isIdle, overruling, placeOf, record, stepFor, stepBack, stepOn, unsaved } from "./journal.js";
import { Sheet } from "./sheet.js";
import { tableName, Tools } from "./tools.js";

const acceptance = (check) => ({ action: "accept_check", kind: check.kind, old: check.printed, new: check.computed });
const holds = ([x0, top, x1, bottom], [x, y]) => x >= x0 && x <= x1 && y >= top && y <= bottom;
// The boxes of a skewed scan overlap, and the nearest centre decides.
const away = ([x0, top, x1, bottom], [x, y]) => Math.hypot(x - (x0 + x1) / 2, y - (top + bottom) / 2);

export async function tableView({ root, signal, session, args: [index = 0, page, row, col] }) {
  const view = new TableView(session, signal);
  fill(root, view.element);
  session.watch(signal, () => view.follow());
  const onPage = view.tableOn(page);
  await view.open(index >= 0 ? index : Math.max(onPage, 0), row === undefined ? undefined : { row, col });
  if (page && row === undefined) {
    view.turnTo(page);
    view.sheet.reveal("center", "nearest", ".spot");
  }
  addEventListener("keydown", (event) => view.press(event), { signal, capture: true });
}

class TableView {
  #loads = 0;
  #loading;
  #address = location.hash;
  // touches counts the person's presses and keys.
  #touches = 0;

  constructor(session, signal) {
    this.session = session;
    this.signal = signal;
    const edit = (cell, text, seen) => this.#edit(cell, text, seen);
    this.grid = new Grid({ edit, select: (cell) => this.#selected(cell), illegible: () => this.#atCell("mark_illegible"), closed: () => this.follow() }, signal);
    this.sheet = new Sheet(session, {
      pick: (page, point, share) => this.#pick(page, point, share).catch(complain),
      turned: () => this.#mark(),
      drawn: (page, bbox) => this.#readBox(page, bbox),
    });
    this.checks = new Checks({
      choose: (check) => this.#choose(check),
      accept: (check) => this.#send({ ...(check.target ? placeOf(this.#cell(check.target)) : this.table.regions[0]), ...acceptance(check) }),
      settle: (flag) => this.#send({ ...this.table.regions[0], action: "settle_table", kind: flag }),
    });
    this.tools = new Tools({
      edit,
      open: (index) => this.open(index).catch(complain),
      reshape: (action, more) => this.#atCell(action, more),
      split: () => this.#split(0.5),
      discard: () => this.#discard(),
      join: (action) => this.#join(action),
      retitle: () => this.#retitle(),
      undo: () => this.#step(stepBack),
      redo: () => this.#step(stepOn),
      nextFlag: () => this.#nextFlag(),
      rowKind: () => this.table.rows[this.grid.selected.row].kind,
    });
    this.side = h("section.side");
    this.element = h(".split", null, this.sheet.element, this.side);
    for (const type of ["pointerdown", "keydown"]) this.element.addEventListener(type, () => this.#touches++, { capture: true });
  }

  tableOn(page, point) {
    return this.session.overview.tables.findIndex(({ regions }) => regions?.some((region) => region.page === page && (!point || holds(region.bbox, point))));
  }

  turnTo(page) {
    this.sheet.showPage(page);
    this.#mark();
  }

  async open(index, at) {
    this.index = index;
    this.check = this.share = undefined;
    this.grid.forget();
    this.checks.reset();
    await this.#reload();
    if (!this.table) return;
    this.grid.select(at ?? this.table.cells.find((cell) => cell.flags) ?? { row: 0, col: 0 });
    const region = this.table.regions?.find(({ page }) => page === this.sheet.page.page);
    if (region) this.sheet.fit(region.bbox);
    this.sheet.reveal("center", "nearest");
    this.grid.element.focus();
  }

  // follow shows what has changed, but moves nothing while a cell is being typed in.
  follow() {
    const { tables } = this.session.overview;
    const cell = this.table && this.grid.selected;
    const has = (table) => table?.regions?.some((region) => lies(cell, region));
    if (cell && !has(tables[this.index]) && tables.some(has)) this.index = tables.findIndex(has);
    return this.#reload(() => !this.grid.editor && isIdle()).catch(complain);
  }

  // A load that a later one overtakes ends with that one.
  #reload(mayShow = () => true) {
    return (this.#loading = this.#load(mayShow));
  }

  async #load(mayShow) {
    const load = ++this.#loads;
    const { tables, pages, seen } = this.session.overview;
    this.index = Math.max(Math.min(this.index, tables.length - 1), 0);
    const table = tables.length > 0 ? await ask(`${documentPath(this.session.id)}/tables/${this.index}`) : undefined;
    // Only an overview as new as the table says where the selection has gone. It starts another load.
    if (table?.seen > seen) await this.session.refresh();
    if (load !== this.#loads) return this.#loading;
    if (this.signal.aborted || (this.grid.cells && !mayShow())) return;
    this.table = table;
    if (!this.sheet.page) this.sheet.showPage(table?.pages[0] ?? pages[0].page);
    if (!table) {
      fill(this.side, notice("box", "No tables here", h("p", null, "If one was missed, choose “Read a box” and draw round it on the page.")));
      return this.#mark();
    }
    this.#nameInAddress();
    if (!this.grid.element.isConnected) fill(this.side, this.tools.element, this.grid.element, this.tools.detail, this.checks.element);
    this.tools.showTables(tables, this.index);
    this.grid.show(table);
    this.#light(this.check && table.checks.find((check) => checkIdentity(check) === checkIdentity(this.check)));
    if (this.share === undefined) this.tools.showCell(table, this.grid.selected);
  }

  // A link that has just been followed is in the address before the router hears of it.
  #nameInAddress() {
    if (location.hash !== this.#address) return;
    history.replaceState(null, "", this.session.link(`table/${this.index}`));
    this.#address = location.hash;
  }

  #cell({ row, col }) {
    return this.grid.cells[row][col];
  }

  #selected(cell) {
    this.share = undefined;
    this.tools.showCell(this.table, cell);
    this.turnTo(cell.page);
    this.sheet.reveal();
  }

  #choose(line) {
    const check = line && this.table.checks.find((each) => checkIdentity(each) === checkIdentity(line));
    this.#light(check);
    const first = check?.target ?? check?.cells?.[0];
    if (first) this.grid.select(first);
    this.grid.element.focus({ preventScroll: true });
  }

  #light(check) {
    this.check = check;
    this.grid.lit = new Map((check?.cells ?? []).map((at) => [position(at), "lit"]));
    if (check?.target) this.grid.lit.set(position(check.target), "lit target");
    this.grid.redraw();
    this.checks.show(this.table, check);
    this.#mark();
  }

  #mark() {
    const { sheet, grid, table, share } = this;
    const { page } = sheet.page;
    const boxes = this.session.overview.tables.flatMap(({ regions }, i) =>
      (regions ?? []).filter((region) => region.page === page).map(({ bbox }) => [i === this.index ? "region own" : "region", sheet.shares(bbox)]));
    const { spots = [], flags = [] } = this.session.overview.pages.find((each) => each.page === page);
    for (const { doubt, bbox } of spots) {
      if (flags.includes(doubt) || table?.flags?.includes(doubt)) boxes.push(["spot", sheet.shares(bbox)]);
    }
    for (const cell of table?.cells ?? []) {
      if (cell.page !== page) continue;
      const classes = [cell.flags && "flagged", grid.lit.get(position(cell)), cell === grid.selected && "selected"].filter(Boolean);
      if (classes.length > 0) boxes.push([classes.join(" "), sheet.shares(cell.bbox)]);
      if (share !== undefined && cell.col === grid.selected.col && cell.col_span === 1) {
        const [x0, top, x1, bottom] = sheet.shares(cell.bbox);
        boxes.push(["cut", [x0 + share * (x1 - x0), top, x0 + share * (x1 - x0), bottom]]);
      }
    }
    sheet.mark(boxes);
  }

  // share is where the pointer was across the upright page.
  async #pick(page, point, share) {
    const under = () => this.table?.cells.filter((cell) => cell.page === page && holds(cell.bbox, point)).sort((a, b) => away(a.bbox, point) - away(b.bbox, point))[0];
    if (this.share !== undefined && share !== undefined) {
      const [x0, , x1] = this.sheet.shares((under()?.col === this.grid.selected.col ? under() : this.grid.selected).bbox);
      return this.#split((share - x0) / (x1 - x0));
    }
    const other = this.tableOn(page, point);
    if (!under() && other >= 0 && other !== this.index) await this.open(other);
    if (under()) this.grid.select(under());
    this.grid.element.focus();
  }

  #nextFlag() {
    const { cells } = this.table;
    const now = cells.indexOf(this.grid.selected);
    const next = cells.find((cell, i) => i > now && cell.flags) ?? cells.find((cell) => cell.flags);
    if (next) this.grid.select(next);
    else toast("This table has no flagged cells.");
    this.grid.element.focus();
  }

  // send reports whether the change was recorded, once the grid shows it. then runs on
  // success, also where that takes the person's "Save anyway".
  async #send(change, then, putBack) {
    const whole = { seen: this.table?.seen ?? this.session.overview.seen, ...change };
    const error = await record(this.session.id, whole).then(() => undefined, (error) => error);
    if (error) {
      putBack?.();
      const again = error.refused ? overruling(whole, error) : whole;
      toast(unsaved(whole, error), "bad", again && { label: error.refused ? "Save anyway" : "Try again", run: () => this.#send(again, then) });
    }
    await this.session.refresh().catch(() => {});
    if (!error || error.refused) await this.follow();
    if (!error) await then?.();
    return !error;
  }

  #edit(cell, text, seen = this.table.seen) {
    const old = cell.text;
    const show = (shown) => {
      cell.text = shown;
      this.grid.redraw();
    };
    // The text shows at once, and the checks follow with the answer.
    show(text);
    this.grid.element.focus({ preventScroll: true });
    this.#send({ ...placeOf(cell), action: "set_text", old, new: text, seen }, undefined, () => show(old));
  }

  #atCell(action, more) {
    const { grid } = this;
    const cell = grid.selected;
    const toNewRow = () => {
      const { row, row_span: rows, col } = grid.selected;
      if (action.startsWith("insert_row") && lies(cell, grid.selected)) grid.select({ row: action === "insert_row_above" ? row - 1 : row + rows, col });
    };
    grid.element.focus();
    return grid.hold(this.#send({ ...placeOf(cell), action, old: cell.text, ...more }, toNewRow));
  }

  #discard() {
    this.#send({ ...this.table.regions[0], action: "discard_table" }, () => toast("The table is discarded. Ctrl+Z brings it back."));
  }

  async #join(action) {
    const { table, index, session: { overview: { tables } } } = this;
    const others = h("select", { id: "other", "aria-label": "The other table" },
      tables.map((other, i) => i !== index && h("option", { value: i, selected: i === index + 1 }, tableName(other, i))));
    if (!(await inquire(action === "join_below" ? "Which table goes below?" : "Which table goes on the right?", "Join", others))) return;
    this.#send({ ...table.regions[0], action, beside: tables[others.value].regions[0], seen: table.seen }, () => toast("The tables are joined."));
  }

  async #retitle() {
    const { regions, title = "", seen } = this.table;
    const input = h("input", { id: "title", "aria-label": "Title", value: title, onfocus: () => input.select() });
    if (await inquire("What is the table's title?", "Save", input)) this.#send({ ...regions[0], action: "set_title", old: title, new: input.value, seen });
  }

  #readBox(page, bbox) {
    return this.#send({ action: "add_table", page, bbox }, () => {
      const index = this.tableOn(page, [(bbox[0] + bbox[2]) / 2, (bbox[1] + bbox[3]) / 2]);
      return this.open(index >= 0 ? index : this.tableOn(page)).catch(complain);
    });
  }

  // An undo or a redo is shown where it happened, also in another document. The selection
  // stays with a person who has gone on meanwhile.
  async #step(step) {
    const touches = this.#touches;
    const { id, change } = (await step()) ?? {};
    if (!id) return;
    const at = change.parts?.[0] ?? change;
    if (this.signal.aborted) return;
    if (id !== this.session.id) return void (location.hash = `#/d/${encodeURIComponent(id)}/table/-1/${at.page ?? 1}`);
    if (!at.bbox) return;
    await this.session.refresh().catch(complain);
    await this.follow();
    if (touches !== this.#touches) return;
    await this.#pick(at.page, [(at.bbox[0] + at.bbox[2]) / 2, (at.bbox[1] + at.bbox[3]) / 2]).catch(complain);
  }

  #split(share) {
    this.share = Math.min(Math.max(share, 0.02), 0.98);
    this.tools.showSplitting(() => this.#endSplit(true));
    this.#mark();
  }

  #endSplit(confirmed) {
    const { share } = this;
    this.#selected(this.grid.selected);
    if (!confirmed) return;
    toast("Splitting the column…");
    this.#atCell("split_column", { share }).then((saved) => saved && toast("The column is split."));
  }

  press(event) {
    if (event.target.closest?.("textarea, dialog")) return;
    const splitting = this.share !== undefined && {
      ArrowLeft: () => this.#split(this.share - 0.02), ArrowRight: () => this.#split(this.share + 0.02),
      Enter: () => this.#endSplit(true), Escape: () => this.#endSplit(false),
    };
    const commands = (event.ctrlKey || event.metaKey) && {
      "+": () => this.sheet.zoomBy(1), "=": () => this.sheet.zoomBy(1), "-": () => this.sheet.zoomBy(-1),
    };
    const plain = { F8: this.table && (() => this.#nextFlag()), Escape: this.sheet.drawing && (() => this.sheet.draw(false)) };
    const step = stepFor(event);
    const act = step ? () => event.repeat || this.#step(step) : (splitting || commands || plain)[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }
}
