// The list of a table's checks and flags, with what needs a person first.
import { count, fill, h, icon, number } from "./dom.js";

const linesAtOnce = 200;
const order = { failed: 0, accepted: 1, passed: 2 };
const looks = { failed: ["bad", "cross", "Failed"], accepted: ["person", "pen", "Printed that way"], passed: ["good", "tick", "Passed"] };

export const checkIdentity = (check) => JSON.stringify([check.kind, check.target ?? check.printed, check.cells?.[0]]);

// once keeps a button out of use until its change has been answered.
const once = (change) => ({ currentTarget: button }) => {
  button.disabled = true;
  change().then(() => (button.disabled = false));
};

export class Checks {
  #shown = linesAtOnce;
  #ranks = new Map();
  #drawn = "";

  // on has choose(check), accept(check) and settle(flag).
  constructor(on) {
    this.on = on;
    this.head = h("header");
    this.list = h("ul");
    this.element = h("section.checks", { id: "checks" }, this.head, this.list);
  }

  // reset lets the lines find a new order. Until then a closed check keeps its line, so
  // that no other slides under the pointer.
  reset() {
    this.#ranks.clear();
    this.#drawn = "";
  }

  show(table, chosen) {
    // Drawing again would take the line away from under a click.
    const state = JSON.stringify([table.checks, table.flags, table.coverage, chosen, this.#shown]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const rank = (check) => Math.min(this.#ranks.get(checkIdentity(check)) ?? Infinity, order[check.status]);
    this.#ranks = new Map((table.checks ?? []).map((check) => [checkIdentity(check), rank(check)]));
    const checks = (table.checks ?? []).map((check) => [rank(check), check]).sort(([a], [b]) => a - b).map(([, check]) => check);
    const tally = Object.keys(order).map((status) => [status, checks.filter((check) => check.status === status).length]).filter(([, n]) => n > 0);
    const focused = [...this.list.querySelectorAll("button")].indexOf(document.activeElement);
    const more = () => {
      this.#shown += linesAtOnce;
      this.show(table, chosen);
    };
    fill(this.head, h("h2", null, "Checks"), h("span", null, tally.map(([status, n]) => `${number(n)} ${status}`).join(", ")), h(".gap"),
      h("span.faint", null, `${number(table.coverage.covered)} of ${count(table.coverage.figures, "figure")} covered`));
    fill(this.list,
      (table.flags ?? []).map((flag) => h("li.warn", null, h(".says", null, icon("flag"), h("span", null, table.reasons[flag])),
        h("button", { onclick: once(() => this.on.settle(flag)) }, "I have looked into it"))),
      checks.slice(0, this.#shown).map((check) => this.#line(check, check === chosen)),
      checks.length > this.#shown && h("li", null, h("button.says.faint", { onclick: more }, `Show more of the other ${number(checks.length - this.#shown)}`)),
      checks.length === 0 && h("li", null, h(".says.faint", null, "This table has no totals or balances to check it against.")));
    this.list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  #line(check, chosen) {
    const [tone, shape, words] = looks[check.status];
    return h(`li.${tone}`, { "data-status": check.status },
      h("button.says", { "aria-pressed": String(chosen), onclick: () => this.on.choose(chosen ? undefined : check) }, icon(shape), h("b", null, words), h("span", null, check.message)),
      check.status === "failed" && h("button.accept", { title: "Every figure was read as printed, and the document itself is wrong", onclick: once(() => this.on.accept(check)) }, "Printed that way"));
  }
}
