// A button that is replaced or moved while it is pressed loses the click. So what the
// server says waits for the end of a press.
let press;
let end;

addEventListener("pointerdown", ({ button, target }) => {
  if (button === 0 && target.closest?.("a, button:enabled, summary")) press ??= new Promise((resolve) => (end = resolve));
}, { capture: true });

function release() {
  // The click comes after this event, in the same task.
  if (press) setTimeout(end);
  press = undefined;
}

for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, release, { capture: true });
addEventListener("blur", release);

// unpressed ends when nothing is being pressed.
export async function unpressed() {
  while (press) await press;
}
