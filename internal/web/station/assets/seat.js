// This tab's seat among those at work: where it is, and its lease on the cards it was dealt.
import { repeat, tell } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { client } from "./journal.js";
import { current } from "./reviewer.js";

const team = document.getElementById("team");

let whereabouts = {};
// Calls go one by one, or a late sign of life would give back cards that were just dealt.
let line = Promise.resolve();

function call(route, more) {
  const answer = line.then(() => tell(`station/${route}`, { client, by: current(), ...more() }));
  line = answer.catch(() => {});
  return answer;
}

async function signOfLife() {
  const others = await call("seat", () => whereabouts);
  const names = [...new Set(others.map(({ by }) => by || "Someone"))];
  team.title = others.map(({ by, name }) => `${by || "Someone"}: ${name}`).join("\n");
  fill(team, names.length > 0 && [icon("person"), h("span", null, `Also at work: ${names.join(", ")}`)]);
}

// sitAt gives back the cards, and says which document is in view, if any.
export function sitAt(id, name) {
  whereabouts = { document: id, name };
  signOfLife().catch(() => {});
}

// askForCards gives back the cards for new ones.
export function askForCards(which) {
  whereabouts = { holding: true };
  return call("deal", () => which);
}

addEventListener("pagehide", () => tell("station/seat", { client }, { keepalive: true }).catch(() => {}));
repeat(new AbortController().signal, () => 3000, signOfLife);
