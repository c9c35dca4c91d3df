// What the tests keep in each page. It runs before the page's own scripts.
globalThis.probe = { aim: "", missed: false, toasts: [] };
const { probe, MutationObserver } = globalThis;

function hits(element, { target, clientX: x, clientY: y }) {
  if (!element || element.disabled) return false;
  // The grid's cells leave the pointer to the element that holds them.
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return element.contains(target) || (target.contains(element) && x >= left && x < right && y >= top && y < bottom);
}

// A press that misses the element that it was aimed at never reaches the page.
for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
  addEventListener(type, (event) => {
    if (!probe.aim) return;
    if (type === "pointerdown") probe.missed = !hits(document.querySelector(probe.aim), event);
    if (!probe.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true });
}

// A toast may be gone before a test looks for it.
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.id === "toasts") probe.toasts.push(...[...addedNodes].map((toast) => toast.textContent));
  }
}).observe(document, { childList: true, subtree: true });
