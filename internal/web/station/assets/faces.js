// The faces of cards about one thing. A face has
//   parts      its elements,
//   hints      its keys, as [key, label, action],
//   readings   its boxes,
//   drawn      a promise of whether its pictures can be seen,
//   focus() and commandFor(event).
// It hands its answer to on.settle(change).
import { frame } from "./crops.js";
import { fill, h, icon, key } from "./dom.js";
import { placeOf } from "./journal.js";
import { Reading } from "./reading.js";

export const point = (tone, shape, text) => h(`li.${tone}`, null, icon(shape), h("span", { title: text }, text));

// Checks that cross end with like advice, and once is enough.
export function checkPoints(checks) {
  const parts = checks.slice(0, 2).map(({ message }) => message.split(/(?<=\d)\. (?=\p{Lu})/u));
  const advice = parts.map(([, ...rest]) => rest.join(". ")).findLast(Boolean);
  return [parts.map(([sum]) => point("bad", "cross", sum)), advice && point("person", "right", advice)];
}

function names(card, cell) {
  const part = (label, value) => value && h("div", null, h("dt", null, label), h("dd", { title: value }, value));
  return h("dl.names", null,
    cell && [part("Row", cell.row_name || `Row ${cell.row}`), part("Column", cell.col_name || `Column ${cell.col}`)],
    card.kind !== "page" && part("Table", card.title || `Table ${card.table + 1}`),
    part("Document", card.name),
    part("Page", String(card.spot?.page ?? card.page)));
}

export function cellFace(card, on) {
  const [cell] = card.cells;
  const crop = frame(cell);
  const choices = h(".choices");
  const settle = () => on.settle(reading.answer);
  const accept = h("button.primary.large", { id: "accept", onclick: settle });
  const reading = new Reading(cell, { id: "reading", onpointerdown: () => (reading.touched = true) }, () => {
    show();
    on.typed();
  });
  const illegible = () => on.settle({ ...reading.answer, action: "mark_illegible" });
  function show() {
    const { input } = reading;
    fill(accept, reading.edited ? "Correct" : "Accept", key("Enter"));
    input.rows = Math.min(input.value.split("\n").length, 6);
    input.classList.toggle("long", input.value.length > 20);
    reading.showChoices(choices);
  }
  show();
  const why = h("ul.why", null,
    cell.reasons.length > 0 && point("warn", "flag", cell.reasons.join(" ")), checkPoints(card.checks),
    cell.reasons.length + card.checks.length === 0 && point("plain", "dash", "Does the reading match the page?"));
  return {
    parts: [names(card, cell), h(".stage.cell", null, crop.element), h(".question", null, why, h(".answer", null, reading.input, choices, accept))],
    hints: [cell.suggestions.length > 0 && ["↓", "Next suggestion", () => reading.step(1)], ["?", "Illegible", illegible]],
    readings: [reading],
    drawn: crop.drawn,
    focus: () => reading.focus(),
    commandFor(event) {
      if (event.key === "Enter") return !event.shiftKey && settle;
      if (event.key === "?") return !reading.touched && illegible;
      if (event.target === document.body) reading.input.focus();
      return reading.commandFor(event);
    },
  };
}

// noteFace is for a flag on a table or a page, and for a check whose figures have all been read.
export function noteFace(card, on) {
  const crop = frame(card);
  const isCheck = card.kind === "check";
  const settle = () => on.settle(isCheck ? { action: "sheet", parts: card.checks.map(({ acceptance }) => acceptance) } : { ...placeOf(card), action: `settle_${card.kind}`, kind: card.flag });
  const accept = h("button.primary.large", { id: "close", onclick: settle }, isCheck ? "Printed that way" : "I have looked into it", key("Shift Enter"));
  const why = h("ul.why", null, isCheck
    ? [checkPoints(card.checks), point("plain", "dash", "If every figure was read as printed, the document itself is wrong. If not, open the table and correct it.")]
    : point("warn", "flag", card.reason));
  return {
    parts: [names(card), h(".stage", { class: card.kind }, crop.element), h(".question", null, why, h(".answer", null, accept))],
    hints: [],
    readings: [],
    // A page that cannot be drawn may be just what the flag is about.
    drawn: crop.drawn.then((drawn) => drawn || card.kind === "page"),
    focus: () => accept.focus(),
    // A run of Enters must not close a check or a whole table's flag along the way.
    commandFor: (event) => event.key === "Enter" && (() => event.shiftKey && settle()),
  };
}
