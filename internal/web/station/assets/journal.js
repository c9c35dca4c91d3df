// The journal sends this tab's changes in the order that they were made, and keeps them,
// whatever their documents, for undo and redo.
import { documentPath, download, tell } from "./api.js";
import { complain, count, toast } from "./dom.js";
import { reviewer } from "./reviewer.js";

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const client = randomName();

// journal fires "recorded" after each change.
export const journal = new EventTarget();

// A step is a change, its document's id, and the seq of the entry that last made or
// unmade it. It has no seq while it is not known whether the change arrived.
const made = [];
const undone = [];
let stepping = false;
let line = Promise.resolve();
let unsent = 0;

addEventListener("beforeunload", (event) => unsent > 0 && event.preventDefault());

export const isIdle = () => unsent === 0;

export const placeOf = ({ page, bbox, row, col }) => ({ page, bbox, row, col });

function inTurn(task) {
  unsent++;
  const result = line.then(task).finally(() => unsent--);
  line = result.catch(() => {});
  return result;
}

// save downloads a result that has every change made so far.
export const save = (path) => line.then(() => download(path)).catch(complain);

async function post(id, change) {
  return tell(`${documentPath(id)}/entries`, { ...change, by: await reviewer(), client });
}

function tellViews(id) {
  journal.dispatchEvent(new CustomEvent("recorded", { detail: id }));
}

// record sends a change. One that is sent again after a lost answer is kept once.
export async function record(id, change) {
  const receipt = await inTurn(async () => {
    const same = made.findIndex((step) => !step.seq && step.id === id && JSON.stringify(step.change) === JSON.stringify(change));
    const step = same < 0 ? { id, change, key: randomName() } : made.splice(same, 1)[0];
    made.push(step);
    try {
      const answer = await post(id, { ...change, key: step.key });
      Object.assign(step, { seq: answer.seq, key: randomName() });
      undone.length = 0;
      return answer;
    } catch (error) {
      if (error.refused) made.pop();
      throw error;
    }
  });
  announce(receipt.effect);
  tellViews(id);
  return receipt;
}

// stepBack undoes the last change, and gives its step. stepOn makes it again.
export const stepBack = () => move(made, undone, "undo", "Undone");
export const stepOn = () => move(undone, made, "redo", "Redone");

// stepFor gives the step that a key asks for.
export function stepFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  return { z: shiftKey ? stepOn : stepBack, y: stepOn }[key.toLowerCase()];
}

// A press is dropped while the last one's outcome has yet to be seen.
async function move(from, to, verb, done) {
  if (stepping) return undefined;
  stepping = true;
  const step = await inTurn(() => reverse(from, to)).catch((error) => {
    toast(`The ${verb} was not made. ${error.message}`, error.refused ? "bad" : "warn");
    return false;
  });
  stepping = false;
  if (step === undefined) toast(`Nothing to ${verb} here. Older changes are under History.`);
  if (!step) return undefined;
  toast(step.change.action === "set_text" ? `${done}: “${step.change.new}”` : done);
  tellViews(step.id);
  return step;
}

// A step keeps its place until the server has answered, so the next press is about the same one.
async function reverse(from, to) {
  const step = from.at(-1);
  if (!step) return undefined;
  const send = async (change) => Object.assign(step, { seq: (await post(step.id, { ...change, key: step.key })).seq, key: randomName() });
  try {
    if (!step.seq) await send(step.change);
    await send({ action: "undo", undoes: step.seq, seen: step.seq });
  } catch (error) {
    if (error.refused) from.pop();
    throw error;
  }
  step.redone = to === made;
  to.push(from.pop());
  return step;
}

// overruling gives a refused change as it would be taken, if there is such a way.
export function overruling(change, { risks, unseen }) {
  if (risks) return { ...change, despite: [...(change.despite ?? []), ...risks] };
  return unseen ? { ...change, seen: unseen } : undefined;
}

// unsaved repeats what was typed, so that it is not lost with the refusal.
export const unsaved = (change, error) => `${change.action === "set_text" && change.new ? `“${change.new}” was not saved.` : "Not saved."} ${error.message}`;

function announce({ mended, broken, ended, failing, unmade }) {
  if (broken) toast(`A check fails now: ${broken[0]}`, "warn");
  else if (ended) toast(`A failed check is no longer made: ${ended[0]}`, "warn");
  else if (failing) toast(`The check still fails: ${failing[0]}`, "warn");
  else if (mended > 0) toast(mended === 1 ? "The check now passes." : `${mended} checks now pass.`);
  else if (unmade > 0) toast(`That ends ${count(unmade, "check")} that passed.`, "warn");
}
