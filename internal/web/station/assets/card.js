// The frame of a card: its face, its keys, and the refusal of an answer. The card stays
// as it is until the person answers, skips or undoes.
import { fill, h, icon, key } from "./dom.js";
import { cellFace, noteFace } from "./faces.js";
import { overruling, stepBack, stepFor, stepOn, unsaved } from "./journal.js";
import { TilesFace } from "./tiles.js";

// What has just appeared takes no answer for this many milliseconds, so the second of
// two quick Enters vouches for nothing.
const timeToNotice = 400;

function faceOf(card, on) {
  if (card.kind === "cell") return cellFace(card, on);
  return card.cells.length > 0 ? new TilesFace(card, on) : noteFace(card, on);
}

export class CardView {
  #face;
  #timer;
  #anyway;

  // on has settle(card, change), which throws a refusal, leave() and step(stepBack or stepOn). It
  // may have skip(card) and open(card).
  constructor(on, signal) {
    this.on = on;
    this.element = h("section.card");
    this.refusal = h(".refusal", { role: "alert" });
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  show(card) {
    const face = faceOf(card, { settle: (change) => this.#settle(change), typed: () => this.#forgetRefusal(), moved: () => this.#wait() });
    this.card = card;
    this.#face = face;
    this.#forgetRefusal();
    fill(this.element, face.parts, this.refusal, this.#keys());
    this.hold(false);
    this.#wait();
    face.focus();
  }

  // clear makes the keys do nothing but undo and redo.
  clear() {
    this.card = this.#face = undefined;
  }

  // hold stills the card while the server is asked.
  hold(held) {
    this.held = held;
    this.element.setAttribute("aria-busy", held);
    for (const { input } of this.#face?.readings ?? []) input.readOnly = held;
  }

  // Nobody can vouch for a crop that they have not seen yet.
  async #wait() {
    const face = this.#face;
    clearTimeout(this.#timer);
    this.element.classList.remove("ready");
    if (!(await face.drawn) || face !== this.#face) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.classList.add("ready"), timeToNotice);
  }

  async #settle(change) {
    const { card } = this;
    if (!card || this.held || !this.element.classList.contains("ready")) return;
    const whole = { seen: card.seen, ...change };
    this.hold(true);
    try {
      await this.on.settle(card, whole);
    } catch (error) {
      this.hold(false);
      this.#refuse(whole, error);
    }
  }

  // Enter again only asks again. To overrule takes a key of its own.
  #refuse(change, error) {
    const again = overruling(change, error);
    this.#anyway = again && (() => this.#settle(again));
    fill(this.refusal, icon("warn"), h("span", null, unsaved(change, error)),
      again && h("button", { id: "anyway", onclick: this.#anyway }, "Save anyway", key("Ctrl Enter")),
      error.refused && !error.risks && h("button", { id: "leave", onclick: () => this.on.leave() }, "Leave it"));
    this.#face.focus();
  }

  #forgetRefusal() {
    this.#anyway = undefined;
    fill(this.refusal);
  }

  #keys() {
    const { card, on } = this;
    const hints = [
      ...this.#face.hints,
      ["Page Up", "Undo", () => on.step(stepBack)],
      ["Ctrl Y", "Redo", () => on.step(stepOn)],
      on.skip && ["Page Down", "Skip", () => on.skip(card)],
      on.open && ["F2", "Open in the table", () => on.open(card)],
    ];
    return h("footer.keys", null, hints.filter(Boolean).map(([name, label, act]) =>
      h("button.quiet", { "data-key": label, onpointerdown: (event) => event.preventDefault(), onclick: () => this.held || act() }, key(name), label)));
  }

  #press(event) {
    if (event.isComposing || event.target.closest?.("dialog, #bar, input, select")) return;
    const act = this.#commandFor(event);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat && !this.held) act();
  }

  #commandFor(event) {
    const { card, on } = this;
    const typing = this.#face?.readings.some(({ edited }) => edited);
    const step = event.key === "PageUp" ? stepBack : !typing && stepFor(event);
    if (step) return () => on.step(step);
    if (!card) return undefined;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return () => this.#anyway?.();
    if (event.key === "Enter" && event.target.closest?.("a, button:not(#accept, #close)")) return undefined;
    return { PageDown: on.skip && (() => on.skip(card)), F2: on.open && (() => on.open(card)) }[event.key] || this.#face.commandFor(event);
  }
}
