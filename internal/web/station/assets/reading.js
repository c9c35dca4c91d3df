// A reading is the box in which a person confirms or retypes one cell of a card.
import { fill, h } from "./dom.js";
import { placeOf } from "./journal.js";

const illegible = "[illegible]";

export class Reading {
  // touched tells typing from a run of commands: "?" is a character only while typing.
  touched = false;

  constructor(cell, props, changed) {
    this.cell = cell;
    this.changed = changed;
    const typed = () => {
      this.touched = true;
      changed();
    };
    this.input = h("textarea", { "aria-label": "What the cell says", placeholder: "empty", rows: 1, spellcheck: "false", autocomplete: "off", oninput: typed, ...props });
    this.input.value = cell.text;
  }

  get edited() {
    return this.input.value !== this.cell.text;
  }

  get answer() {
    const { cell, input } = this;
    return { ...placeOf(cell), action: input.value === illegible ? "mark_illegible" : "set_text", old: cell.text, new: input.value };
  }

  put(text) {
    if (this.input.readOnly) return;
    this.input.value = text;
    this.touched = false;
    this.changed();
  }

  choose(text) {
    this.put(text);
    this.focus();
  }

  focus() {
    this.input.focus();
    this.input.select();
  }

  markIllegible() {
    this.choose(illegible);
  }

  step(by) {
    const texts = [this.cell.text, ...this.cell.suggestions];
    this.choose(texts.at((texts.indexOf(this.input.value) + by) % texts.length));
  }

  // commandFor gives what a key does in the box, other than typing.
  commandFor({ key }) {
    if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(key)) this.touched = true;
    const cycles = this.cell.suggestions.length > 0 && !(this.touched && this.input.value.includes("\n"));
    return {
      ArrowDown: cycles && (() => this.step(1)),
      ArrowUp: cycles && (() => this.step(-1)),
      Escape: () => this.choose(this.cell.text),
    }[key];
  }

  showChoices(into) {
    const { cell } = this;
    // A press on a choice leaves the focus in the box.
    const choice = (text) => h("button", { tabindex: -1, "aria-pressed": String(text === this.input.value), onpointerdown: (event) => event.preventDefault(), onclick: () => this.choose(text) },
      text ? differences(text, cell.text) : "empty", text === cell.cure && h("small", null, "would add up"));
    return fill(into, cell.suggestions.length > 0 && [cell.text, ...cell.suggestions].map(choice));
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
