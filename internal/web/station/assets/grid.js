// The grid draws only the rows in sight, so a long table costs no more than a short one.
import { fill, h, icon } from "./dom.js";

const rowHeight = 30;
const headHeight = 30;
const gutter = 56;
const spareRows = 8;
const kindMarks = { header: "H", section: "§", subtotal: "Σ", total: "Σ", carried: "↷" };

export const position = ({ row, col }) => `${row},${col}`;

const middleOf = ([x0, top, x1, bottom]) => [(x0 + x1) / 2, (top + bottom) / 2];
const holds = ([x0, top, x1, bottom], [x, y]) => x >= x0 && x <= x1 && y >= top && y <= bottom;

// lies tells whether a cell's middle is in a region or another cell.
export const lies = (cell, { page, bbox }) => cell.page === page && holds(bbox, middleOf(cell.bbox));

export class Grid {
  lit = new Map();
  #at = { row: 0, col: 0 };
  #window = "";
  // Keys wait here while the rows change.
  #held;

  // on has select(cell), edit(cell, text, seen), illegible(cell) and closed(), for the editor.
  constructor(on, signal) {
    this.on = on;
    this.head = h(".head", { role: "row" });
    this.body = h(".body", { role: "rowgroup", onpointerdown: (event) => this.#point(event), ondblclick: () => this.edit() });
    this.layer = h(".layer", null, this.body);
    this.element = h(".grid", { id: "grid", role: "grid", tabindex: 0, "aria-label": "The table", onscroll: () => this.#draw(), onkeydown: (event) => this.#press(event) }, this.head, this.layer);
    const resized = new ResizeObserver(() => this.table && this.#layOut());
    resized.observe(this.element);
    signal.addEventListener("abort", () => resized.disconnect());
  }

  get selected() {
    return this.cells?.[this.#at.row]?.[this.#at.col];
  }

  get editor() {
    return this.layer.querySelector(".editor");
  }

  // forget makes the grid deaf until it shows another table.
  forget() {
    this.table = this.cells = undefined;
  }

  // The selection stays with its place on the paper, and on the screen.
  show(table) {
    const was = this.selected;
    const same = was && (table.cells.find((cell) => cell.page === was.page && String(cell.bbox) === String(was.bbox)) ?? table.cells.find((cell) => lies(was, cell)));
    const rowsOn = same ? same.row - was.row : 0;
    if (same) this.#at = { row: same.row, col: same.col };
    this.table = table;
    this.cells = table.rows.map(() => []);
    const lengths = table.columns.map(() => 4);
    // A heading stands on the side where its column's figures do.
    this.figures = table.columns.map(() => 0);
    for (const cell of table.cells) {
      if (cell.row >= table.header_rows && cell.text) this.figures[cell.col] += cell.value ? 1 : -1;
      for (let row = cell.row; row < cell.row + cell.row_span; row++) {
        for (let col = cell.col; col < cell.col + cell.col_span; col++) this.cells[row][col] = cell;
      }
      if (cell.col_span === 1) lengths[cell.col] = Math.max(lengths[cell.col], Math.min(cell.text.length, cell.row < table.header_rows ? 14 : 36));
    }
    this.widths = lengths.map((length) => Math.round(length * 7.4) + 36);
    this.#at = { row: Math.min(this.#at.row, table.rows.length - 1), col: Math.min(this.#at.col, table.columns.length - 1) };
    this.element.setAttribute("aria-rowcount", table.rows.length + 1);
    this.#layOut();
    this.element.scrollTop += rowsOn * rowHeight;
  }

  #layOut() {
    const { table } = this;
    const stretch = Math.max((this.element.clientWidth - gutter) / this.widths.reduce((a, b) => a + b, 0), 1);
    this.edges = [gutter];
    for (const width of this.widths) this.edges.push(this.edges.at(-1) + Math.floor(width * stretch));
    // The columns up to the first one of words stay in view, as far as half the width allows.
    const stubs = this.figures.findIndex((figures) => figures < 0) + 1 || 1;
    this.pinned = this.edges.slice(1, stubs + 1).filter((edge) => edge <= this.element.clientWidth / 2).length;
    const width = `${this.edges.at(-1)}px`;
    Object.assign(this.layer.style, { width, height: `${table.rows.length * rowHeight}px` });
    this.head.style.width = width;
    fill(this.head, h(".corner", { role: "columnheader", "aria-label": "Row" }), table.columns.map(({ name }, col) =>
      h("div", { role: "columnheader", title: name, class: col < this.pinned && "pinned", style: { left: `${this.edges[col]}px`, width: `${this.edges[col + 1] - this.edges[col]}px` } }, h("i", null, col), h("span", null, name))));
    this.redraw();
  }

  redraw() {
    this.#window = "";
    this.#draw();
  }

  #draw() {
    if (!this.table) return;
    const { scrollTop, clientHeight } = this.element;
    // The columns' names take over once their headings have scrolled away.
    this.head.classList.toggle("naming", scrollTop > (this.table.header_rows - 0.5) * rowHeight);
    const first = Math.max(Math.floor(scrollTop / rowHeight / spareRows - 1) * spareRows, 0);
    const end = Math.min(first + Math.ceil(clientHeight / rowHeight) + 3 * spareRows, this.table.rows.length);
    if (this.#window === `${first}-${end}`) return;
    this.#window = `${first}-${end}`;
    const rows = [];
    for (let row = first; row < end; row++) {
      const { kind } = this.table.rows[row];
      const starting = this.cells[row].filter((cell, col) => cell.col === col && (cell.row === row || row === first));
      rows.push(h(`.row.${kind}`, { role: "row", "aria-rowindex": row + 2, style: { top: `${row * rowHeight}px` } },
        h(".gutter", { role: "rowheader", title: `Row ${row}: ${kind}` }, h("b", null, kindMarks[kind]), row),
        starting.map((cell) => this.#cell(cell, row))));
    }
    fill(this.body, rows);
    this.element.setAttribute("aria-activedescendant", `cell-${this.selected?.row}-${this.selected?.col}`);
  }

  #cell(cell, row) {
    const verdict = cell.review?.verdict;
    const shape = cell.flags ? "flag" : { corrected: "pen", confirmed: "tick", illegible: "warn" }[verdict];
    const right = cell.value || (cell.col_span === 1 && this.figures[cell.col] > 0);
    const pinned = cell.col + cell.col_span <= this.pinned;
    const classes = [pinned && "pinned", right && "figure-cell", cell.col_span > 1 && "spanning", cell.flags && "flagged", verdict, this.lit.get(position(cell))];
    return h(".cell", {
      id: `cell-${cell.row}-${cell.col}`, role: "gridcell", class: classes.filter(Boolean).join(" "),
      "aria-selected": String(cell === this.selected), "aria-description": cell.flags ? "flagged" : verdict,
      style: { ...this.#frame(cell), top: "auto", marginTop: `${(cell.row - row) * rowHeight}px` },
    }, shape && icon(shape), h("span", null, cell.text.replaceAll("\n", " ")));
  }

  #frame(cell) {
    const left = this.edges[cell.col];
    return { left: `${left}px`, width: `${this.edges[cell.col + cell.col_span] - left}px`, top: `${cell.row * rowHeight}px`, height: `${cell.row_span * rowHeight}px` };
  }

  select({ row, col }) {
    const clamp = (value, size) => Math.min(Math.max(value, 0), size - 1);
    this.#at = { row: clamp(row, this.table.rows.length), col: clamp(col, this.table.columns.length) };
    const { element, edges } = this;
    const top = this.#at.row * rowHeight;
    const within = (now, least, most) => Math.min(Math.max(now, least), most);
    element.scrollTop = within(element.scrollTop, top + 2 * rowHeight + headHeight - element.clientHeight, top - rowHeight);
    element.scrollLeft = within(element.scrollLeft, edges[this.#at.col + 1] - element.clientWidth, edges[this.#at.col] - edges[this.pinned]);
    this.redraw();
    this.on.select(this.selected);
  }

  // The place is worked out from the pointer, as a redraw replaces the cells' elements.
  #point(event) {
    if (!this.table) return;
    const { left, top } = this.layer.getBoundingClientRect();
    const inView = event.clientX - left - this.element.scrollLeft;
    const x = inView < this.edges[this.pinned] ? inView : event.clientX - left;
    const at = { row: Math.floor((event.clientY - top) / rowHeight), col: this.edges.findLastIndex((edge) => edge <= x) };
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    if (this.cells[at.row]?.[at.col] !== this.selected) this.select(at);
  }

  // hold keeps back what is typed until a change is in the grid, and drops it if that gives false.
  async hold(change) {
    const held = (this.#held = []);
    const made = await change;
    if (this.#held === held) this.#held = undefined;
    for (const { key, shiftKey } of made ? held : []) {
      (this.editor ?? this.element).dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
      const { editor } = this;
      if (editor && key.length === 1) editor.setRangeText(key, editor.selectionStart, editor.selectionEnd, "end");
      else if (editor && key === "Backspace") editor.value = editor.value.slice(0, -1);
    }
    return made;
  }

  #press(event) {
    const cell = this.selected;
    if (event.target !== this.element || !cell) return;
    const { row, col } = this.#at;
    const command = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (this.#held && !command) {
      event.preventDefault();
      return this.#held.push(event);
    }
    const screen = Math.floor(this.element.clientHeight / rowHeight) - 2;
    const move = {
      ArrowUp: { row: cell.row - 1, col }, ArrowDown: { row: cell.row + cell.row_span, col },
      ArrowLeft: { row, col: cell.col - 1 }, ArrowRight: { row, col: cell.col + cell.col_span },
      PageUp: { row: row - screen, col }, PageDown: { row: row + screen, col },
      Home: { row: command ? 0 : row, col: 0 }, End: { row: command ? Infinity : row, col: Infinity },
    }[event.key];
    if (move) this.select(move);
    else if (command) return;
    // A held Enter must not confirm its way down a column.
    else if (event.key === "Enter" && event.repeat) return;
    else if (event.key === "Enter" || event.key === "F2") this.edit();
    else if (event.key === "?") this.on.illegible(cell);
    else if (event.key === "Delete" || event.key === "Backspace") this.edit("");
    // The key then types into the new editor by itself, accents and all.
    else if (event.key.length === 1 || event.key === "Dead") return this.edit("");
    else return;
    event.preventDefault();
  }

  // edit opens the selected cell. Enter with no change confirms it.
  edit(typed) {
    if (this.#held || this.editor || !this.table) return;
    const cell = this.selected;
    const { seen } = this.table;
    let open = true;
    const close = (save) => {
      if (!open) return;
      open = false;
      if (document.activeElement === editor) this.element.focus({ preventScroll: true });
      editor.remove();
      if (save) this.on.edit(cell, editor.value, seen);
      else this.on.closed();
    };
    const onkeydown = (event) => {
      if (event.isComposing || !(event.key === "Escape" || event.key === "Tab" || (event.key === "Enter" && !event.shiftKey))) return;
      event.preventDefault();
      if (event.repeat) return;
      close(event.key === "Enter" || (event.key === "Tab" && editor.value !== cell.text));
      if (event.key === "Enter") this.select({ row: cell.row + cell.row_span, col: cell.col });
      if (event.key === "Tab") this.select({ row: cell.row, col: event.shiftKey ? cell.col - 1 : cell.col + cell.col_span });
    };
    // Going to another window is no answer, so the editor stays open.
    const onblur = () => document.activeElement !== editor && close(editor.value !== cell.text);
    const { height, ...frame } = this.#frame(cell);
    const editor = h("textarea.editor", { "aria-label": "What the cell says", spellcheck: "false", style: { ...frame, minHeight: height }, onkeydown, onblur });
    editor.value = typed ?? cell.text;
    if (cell.col < this.pinned) this.element.scrollLeft = 0;
    this.layer.appendChild(editor).focus();
    if (typed === undefined) editor.select();
  }
}
