// The name that corrections carry. It is a signature, not a login.
import { fill, h, icon } from "./dom.js";

const button = document.getElementById("reviewer");
let offered = "";

export const current = () => localStorage.getItem("crossfoot.reviewer") || offered;

function show() {
  fill(button, icon("person"), h("span", null, current() || "Your name"));
}

// offer sets the name to use until the person gives one.
export function offer(name) {
  offered = name;
  show();
}

// reviewer gives the person's name, and asks for it if there is none.
export async function reviewer() {
  if (!current()) await askName();
  return current();
}

let asking;

function askName() {
  asking ??= new Promise((resolve) => {
    const input = h("input", { id: "name", maxlength: 80, required: true, autocomplete: "name", value: current() });
    const save = () => input.value.trim() && localStorage.setItem("crossfoot.reviewer", input.value.trim());
    const closed = () => {
      dialog.remove();
      asking = undefined;
      show();
      resolve();
    };
    const dialog = h("dialog", { onclose: closed },
      h("form", { method: "dialog", onsubmit: save },
        h("h2", null, "Who is reviewing?"),
        h("label", { for: "name" }, "Your name is kept with each of your corrections."),
        input,
        h("button.primary", null, "Continue")));
    document.body.appendChild(dialog).showModal();
  });
  return asking;
}

button.addEventListener("click", askName);
show();
