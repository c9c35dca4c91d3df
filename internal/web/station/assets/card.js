// One card: a crop, the question about it, and the keys that answer. Quick review
// and the audit both deal them.
import { fill, h, icon, key, placed } from "./dom.js";
import { acceptance, placeOf } from "./session.js";

const picturesAhead = 4;
// A card that replaced another unasked takes no Enter for this many milliseconds.
const timeToNotice = 600;

const pictures = new Map();

function picture(address) {
  if (!pictures.has(address)) {
    const image = h("img", { src: address, alt: "The place on the page", onerror: () => pictures.delete(address) });
    pictures.set(address, image);
    if (pictures.size > 4 * picturesAhead) pictures.delete(pictures.keys().next().value);
  }
  return pictures.get(address);
}

export function preload(cards) {
  for (const card of cards.slice(0, picturesAhead)) picture(card.picture);
}

// identity stays the same for a card while its document changes.
export function identity(card) {
  const detail = card.kind === "check" ? card.failed[0].message : card.flag;
  return JSON.stringify([card.document, card.kind, card.page, card.bbox, card.row, card.col, detail]);
}

export class CardView {
  #since = 0;

  // answers has settle(card, change) and undo(), and may have skip(card) and open(card).
  constructor(answers, signal) {
    this.answers = answers;
    this.element = h("section.card");
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  get edited() {
    return Boolean(this.card && this.input) && this.input.value !== this.card.text;
  }

  show(card, { unasked = false } = {}) {
    this.card = card;
    this.touched = false;
    this.#since = unasked ? performance.now() : -Infinity;
    this.input = card.kind === "cell" ? this.#editor() : undefined;
    this.choices = h(".choices");
    const accept = h("button.primary.large", { id: "accept", onclick: () => this.#accept() });
    this.accept = accept;
    fill(this.element, this.#heading(), this.#crop(), h(".question", null, this.#why(), h(".answer", null, this.input, this.choices, accept)), this.#keys());
    this.#typed();
    (this.input ?? accept).focus();
    this.input?.select();
  }

  // clear makes the keys do nothing but undo.
  clear() {
    this.card = undefined;
    if (this.input) this.input.readOnly = true;
  }

  #heading() {
    const { card } = this;
    const part = (label, value) => value && h("div", null, h("dt", null, label), h("dd", { title: value }, value));
    const inCell = card.kind === "cell";
    return h("dl.names", null,
      part("Row", card.row_name || (inCell && `Row ${card.row}`)),
      part("Column", card.col_name || (inCell && `Column ${card.col}`)),
      card.kind !== "page" && part("Table", card.title || `Table ${card.table + 1}`),
      !this.answers.open && part("Document", card.name),
      part("Page", String(card.page)));
  }

  #crop() {
    const image = (this.image = picture(this.card.picture));
    const frame = h(".frame", null, image, this.card.kind !== "page" && h(".mark", { style: placed(this.card.mark) }));
    const stage = h(".stage", { class: this.card.kind }, frame);
    frame.hidden = true;
    image.decode().then(() => {
      frame.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
      frame.hidden = false;
    }, () => fill(stage, h("p.faint", null, "The page cannot be drawn.")));
    return stage;
  }

  #why() {
    const { card } = this;
    const point = (tone, shape, text) => h(`li.${tone}`, null, icon(shape), h("span", { title: text }, text));
    const plain = card.reasons.length + card.failed.length === 0;
    // Checks that cross end with like advice, and once is enough.
    const parts = card.failed.slice(0, 2).map(({ message }) => message.split(/(?<=\d)\. (?=\p{Lu})/u));
    const advice = parts.map(([, ...rest]) => rest.join(". ")).findLast(Boolean);
    return h("ul.why", null,
      card.reasons.length > 0 && point("warn", "flag", card.reasons.join(" ")),
      parts.map(([sum]) => point("bad", "cross", sum)),
      advice && point("person", "right", advice),
      card.kind === "check" && point("plain", "dash", "If every figure was read as printed, the document itself is wrong. If not, open the table and correct it."),
      plain && point("plain", "dash", "Drawn at random. Does the reading match the page?"));
  }

  #editor() {
    const touch = () => (this.touched = true);
    const typed = () => touch() && this.#typed();
    return h("textarea", { id: "reading", "aria-label": "What the cell says", placeholder: "empty", spellcheck: "false", autocomplete: "off", oninput: typed, onpointerdown: touch }, this.card.text);
  }

  #readings() {
    return [this.card.text, ...this.card.suggestions];
  }

  #typed() {
    const { card, input } = this;
    const words = { cell: this.edited ? "Correct" : "Accept", check: "Printed that way" }[card.kind] ?? "I have looked into it";
    fill(this.accept, words, key(input ? "Enter" : "Shift Enter"));
    if (!input) return;
    input.rows = Math.min(input.value.split("\n").length, 6);
    input.classList.toggle("long", input.value.length > 20);
    fill(this.choices, card.suggestions.length > 0 && this.#readings().map((text) =>
      h("button", { tabindex: -1, "aria-pressed": String(text === input.value), onclick: () => this.#choose(text) }, text ? differences(text, card.text) : "empty")));
  }

  #choose(text) {
    if (!this.card) return;
    this.input.value = text;
    this.touched = false;
    this.#typed();
    this.input.focus();
    this.input.select();
  }

  #keys() {
    const { card, answers } = this;
    const action = (name, label, onclick) => h("button.quiet", { onclick }, key(name), label);
    return h("footer.keys", null,
      card.suggestions.length > 0 && action("↓", "Next suggestion", () => this.#step(1)),
      this.input && action("?", "Illegible", () => this.#illegible()),
      action("Page Up", "Undo", () => answers.undo()),
      answers.skip && action("Page Down", "Skip", () => answers.skip(card)),
      answers.open && action("F2", "Open in the table", () => answers.open(card)));
  }

  #step(by) {
    if (!this.card) return;
    const readings = this.#readings();
    this.#choose(readings.at((readings.indexOf(this.input.value) + by) % readings.length));
  }

  #accept() {
    const { card } = this;
    if (!card) return;
    if (card.kind === "cell") this.#settle({ action: "set_text", old: card.text, new: this.input.value });
    else if (card.kind === "check") this.#settle(acceptance(card.failed[0]));
    else this.#settle({ action: `settle_${card.kind}`, kind: card.flag });
  }

  #illegible() {
    if (this.card) this.#settle({ action: "mark_illegible", old: this.card.text });
  }

  // Nobody can vouch for a crop that they have not seen yet.
  #settle(change) {
    if (!this.image.complete || performance.now() - this.#since < timeToNotice) return;
    this.answers.settle(this.card, { ...placeOf(this.card), seen: this.card.seen, ...change });
  }

  #press(event) {
    if (event.isComposing || event.target.closest?.("dialog, #bar, input, select")) return;
    const act = this.#actionFor(event);
    if (act) {
      event.preventDefault();
      if (!event.repeat) act();
    } else if (this.card && event.key !== "Shift" && event.key !== "Tab") {
      if (event.target === document.body) this.input?.focus();
      if (/^(Arrow|Home|End)/.test(event.key)) this.touched = true;
    }
  }

  #actionFor(event) {
    const { card, input, answers } = this;
    if (event.key === "PageUp" || (event.key === "z" && (event.ctrlKey || event.metaKey) && !this.edited)) return () => answers.undo();
    if (!card) return undefined;
    const onControl = event.target.closest?.("a, button") && event.target !== this.accept;
    const cycles = input && card.suggestions.length > 0 && !(this.touched && input.value.includes("\n"));
    // A run of Enters must not close a check or a whole table's flag along the way.
    const enter = input ? !event.shiftKey && (() => this.#accept()) : () => event.shiftKey && this.#accept();
    return {
      Enter: !onControl && enter,
      "?": input && !this.touched && (() => this.#illegible()),
      ArrowDown: cycles && (() => this.#step(1)),
      ArrowUp: cycles && (() => this.#step(-1)),
      Escape: input && (() => this.#choose(card.text)),
      PageDown: answers.skip && (() => answers.skip(card)),
      F2: answers.open && (() => answers.open(card)),
    }[event.key];
  }
}

// differences underlines the part of a suggestion that the reading does not have.
function differences(text, reading) {
  const [a, b] = [[...text], [...reading]];
  let start = 0;
  let end = 0;
  while (start < a.length && a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(0, start).join(""), h("u", null, a.slice(start, a.length - end).join("")), a.slice(a.length - end).join("")];
}
