// Elements are built here and nowhere else. Strings become text nodes, so nothing
// that a document holds is ever parsed as markup.

// h("button.primary", {onclick}, "Save") makes an element.
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

// fill replaces an element's children, leaving out those that are false or absent.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const outlines = {
  tick: "m3.5 8.5 3 3 6-7",
  cross: "m4 4 8 8m0-8-8 8",
  flag: "M4 14V2.5h8l-2 3 2 3H4",
  pen: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  dash: "M4 8h8",
  clock: "M8 4.5V8l2.5 1.5M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0",
  warn: "M8 6.5v3m0 2v.1M8 2l6.5 11.5h-13z",
  down: "M8 2.5v8m-3.5-3L8 11l3.5-3.5M3 13.5h10",
  up: "M8 11V3M4.5 6.5 8 3l3.5 3.5M3 13.5h10",
  undo: "M5.5 3 2.5 6l3 3m-3-3h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3m3-3h-7a3.5 3.5 0 0 0 0 7H9",
  box: "M2.5 5.5v-3h3m5 0h3v3m0 5v3h-3m-5 0h-3v-3",
  plus: "M3.5 8h9M8 3.5v9",
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "m6 3.5 4.5 4.5L6 12.5",
  open: "m4.5 6.5 3.5 3.5 3.5-3.5",
  person: "M10.5 5.5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M3 13.5c1-4 9-4 10 0",
};

export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", outlines[name]);
  return svg;
}

// Every status has a shape and words as well as a colour.
const statuses = {
  check_failed: ["bad", "cross", "Check failed"],
  needs_review: ["warn", "flag", "Needs review"],
  reviewed: ["person", "pen", "Reviewed"],
  verified: ["good", "tick", "Verified"],
  unverified: ["plain", "dash", "Unverified"],
  no_tables: ["plain", "dash", "No tables"],
  failed: ["bad", "warn", "Not read"],
  cancelled: ["plain", "cross", "Cancelled"],
  queued: ["plain", "clock", "Waiting"],
  running: ["person", "clock", "Reading"],
  uploading: ["person", "up", "Uploading"],
};

export function badge(status) {
  const [tone, shape, words] = statuses[status] ?? ["plain", "dash", status];
  return h(`span.badge.${tone}`, { "data-status": status }, icon(shape), words);
}

export const statusName = (status) => statuses[status]?.[2] ?? status;

export const statusOf = (tally) => (tally.failed_checks > 0 ? "check_failed" : tally.status);

export const number = (n) => n.toLocaleString("en");

export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const key = (name) => h("kbd", null, name);

// placed positions an element by a box in shares of its parent.
export function placed([x0, top, x1, bottom]) {
  const percent = (share) => `${share * 100}%`;
  return { left: percent(x0), top: percent(top), width: percent(x1 - x0), height: percent(bottom - top) };
}

// menu is a button that opens a list. entries is called each time that it opens.
export function menu(label, entries, props) {
  const list = h(".menu", { popover: true, onclick: () => list.hidePopover() });
  const button = h("button", { "aria-haspopup": "true", ...props }, label, icon("open"));
  button.popoverTargetElement = list;
  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const { left, bottom } = button.getBoundingClientRect();
    Object.assign(list.style, { left: `${Math.min(left, innerWidth - 272)}px`, top: `${bottom + 6}px` });
    fill(list, entries());
  });
  return [button, list];
}

// notice fills a view that has nothing else to show.
export const notice = (shape, title, ...rest) => h(".notice", null, h(`.seal.${shape}`, null, icon(shape)), h("h1", null, title), rest);

// toast says something in passing. A problem stays until it is dismissed or acted on.
export function toast(message, tone = "good", action) {
  const toasts = document.getElementById("toasts");
  const problem = tone === "bad";
  const act = () => {
    note.remove();
    action.run();
  };
  const note = h(`.toast.${tone}`, { role: problem && "alert" }, icon(tone === "good" ? "tick" : "warn"), h("span", null, message),
    action && h("button.act", { onclick: act }, action.label),
    problem && h("button.quiet", { "aria-label": "Dismiss", onclick: () => note.remove() }, icon("cross")));
  for (const old of toasts.querySelectorAll(":is(.good, .warn)")) old.remove();
  toasts.append(note);
  if (!problem) setTimeout(() => note.remove(), tone === "good" ? 3500 : 8000);
}

export const complain = (error) => toast(error.message, "bad");

// inquire shows a dialog, and tells whether it was ended with its button.
export function inquire(title, button, ...content) {
  return new Promise((resolve) => {
    const closed = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const dialog = h("dialog", { onclose: closed }, h("form", { method: "dialog" }, h("h2", null, title), content,
      h(".buttons", null, h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"), h("button.primary", { value: "yes" }, button))));
    document.body.appendChild(dialog).showModal();
  });
}

// The second click of a double click would land on whatever the first one put there.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest?.("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
