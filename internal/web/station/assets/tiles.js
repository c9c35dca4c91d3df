// The face of a card with many crops: like doubts, or the figures of a failed check.
// One key settles them all, once the odd ones have been picked out and retyped.
import { frame } from "./crops.js";
import { count, fill, h, key, number } from "./dom.js";
import { checkPoints, point } from "./faces.js";
import { Reading } from "./reading.js";

function headline({ cells, alike }) {
  const [{ text, doubtful, reasons }] = cells;
  const these = `These ${number(cells.length)}`;
  if (alike === "text") return text ? `${these} all read as “${text}”.` : `${these} all read as empty.`;
  if (alike === "suspected") return `${these} are the likeliest causes of failed checks.`;
  if (alike === "shape") return `${these} each have a digit of the same shape, which reads as ${[...text][doubtful]}.`;
  return `${these} readings are not sure.${alike === "flag" ? ` ${reasons.join(" ")}` : ""}`;
}

export class TilesFace {
  #picked;

  constructor(card, on) {
    this.card = card;
    this.on = on;
    this.readings = card.cells.map((cell) => this.#readingOf(cell));
    const crops = card.cells.map(frame);
    this.drawn = Promise.all(crops.map(({ drawn }) => drawn)).then((all) => all.every(Boolean));
    this.tiles = h(".tiles", { tabindex: -1 }, this.readings.map(({ cell, input }, i) =>
      h("label.tile", { class: cell.long && "long" }, h(".crop", null, crops[i].element), input, cell.typed_by && h("small", null, `Typed by ${cell.typed_by}`))));
    this.detail = h(".picked");
    this.accept = h("button", { id: "accept", onclick: () => this.#settle(false) });
    this.close = card.kind === "check" && h("button", { id: "close", onclick: () => this.#settle(true) }, "Printed that way", key("Shift Enter"));
    const why = card.kind === "check" ? checkPoints(card.checks) : point("warn", "flag", headline(card));
    this.parts = [
      h("header.topic", null, h("ul.why", null, why), h("span.faint", { title: card.name }, card.name)),
      this.tiles,
      h(".verdict", null, this.detail, this.accept, this.close),
    ];
    this.hints = [["Tab", "Pick one", () => this.#pick(1)], card.alike === "text" && ["Ctrl D", "Same for all", () => this.#sameForAll()]];
    this.#show();
  }

  #readingOf(cell) {
    const picking = (picked) => () => {
      this.#picked = picked ? reading : undefined;
      if (picked) reading.input.select();
      this.#show();
    };
    // The first click picks the whole text, as Tab does.
    const onpointerdown = (event) => {
      if ((reading.touched = this.#picked === reading)) return;
      event.preventDefault();
      reading.focus();
    };
    const reading = new Reading(cell, { onfocus: picking(true), onblur: picking(false), onpointerdown }, () => {
      this.#show();
      this.on.typed();
    });
    return reading;
  }

  // What a person typed earlier needs no second confirmation.
  #answers() {
    return this.readings.filter(({ edited, cell }) => edited || !cell.typed_by).map(({ answer }) => answer);
  }

  #show() {
    const odd = this.readings.filter(({ edited }) => edited).length;
    const rest = this.#answers().length - odd;
    const closes = this.close && odd === 0 && !this.card.more;
    for (const { input, edited } of this.readings) input.classList.toggle("odd", edited);
    fill(this.accept, odd > 0 ? `Correct ${odd}${rest > 0 ? `, accept ${rest}` : ""}` : `Accept all ${rest}`, !this.#picked && key("Enter"));
    this.accept.hidden = odd + rest === 0;
    this.accept.classList.toggle("primary", !closes);
    if (this.close) Object.assign(this.close, { disabled: odd > 0, className: closes ? "primary" : "" });
    fill(this.detail, this.#picked ? this.#about(this.#picked) : h("span.faint", null, "Click any that differs from its picture, and retype it.",
      this.card.more > 0 && ` The check has ${count(this.card.more, "more figure")} to compare.`));
  }

  #about(reading) {
    const { row_name: row, col_name: column, page, reasons } = reading.cell;
    const place = [row, column, `page ${page}`].filter(Boolean).join(" · ");
    return [h("span", { title: reasons.join(" ") }, h("strong", null, place), " ", reasons.join(" ")), reading.showChoices(h(".choices"))];
  }

  #settle(closing) {
    const { tiles, card } = this;
    // On a small screen, the key first brings up the crops that are out of sight.
    if (tiles.scrollTop + tiles.clientHeight < tiles.scrollHeight - 8) {
      tiles.scrollTop += tiles.clientHeight * 0.8;
      return this.on.moved();
    }
    if (closing && this.close.disabled) return undefined;
    const parts = [...this.#answers(), ...(closing ? card.checks.map(({ acceptance }) => acceptance) : [])];
    return parts.length > 0 && this.on.settle({ action: "sheet", parts });
  }

  #pick(by) {
    const at = this.readings.indexOf(this.#picked);
    this.readings.at(at < 0 && by < 0 ? -1 : (at + by) % this.readings.length).focus();
  }

  #sameForAll() {
    const model = this.#picked ?? this.readings.find(({ edited }) => edited);
    for (const reading of model ? this.readings : []) reading.put(model.input.value);
  }

  // Enter in a box ends the typing there, and vouches for nothing.
  #putDown() {
    this.focus();
    this.on.moved();
  }

  focus() {
    this.tiles.focus();
  }

  commandFor(event) {
    const picked = this.#picked;
    if (event.key === "d" && (event.ctrlKey || event.metaKey)) return this.card.alike === "text" && (() => this.#sameForAll());
    if (!picked) {
      return {
        Enter: () => this.#settle(event.shiftKey && Boolean(this.close)),
        Tab: !event.shiftKey && event.target === this.tiles && (() => this.#pick(1)),
        ArrowRight: () => this.#pick(1),
        ArrowLeft: () => this.#pick(-1),
      }[event.key];
    }
    return {
      Enter: !event.shiftKey && (() => this.#putDown()),
      "?": !picked.touched && (() => picked.markIllegible()),
      ArrowRight: !picked.touched && (() => this.#pick(1)),
      ArrowLeft: !picked.touched && (() => this.#pick(-1)),
    }[event.key] || picked.commandFor(event);
  }
}
