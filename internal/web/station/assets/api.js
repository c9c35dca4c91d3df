// Addresses are relative, so the page also works under a proxy's path.
import { unpressed } from "./press.js";

export const documentPath = (id) => `station/documents/${encodeURIComponent(id)}`;

// ask answers null to "no content", and throws an error that a person can read.
export async function ask(path, options) {
  try {
    const response = await reach(path, options);
    return response.status === 204 ? null : await response.json();
  } finally {
    await unpressed();
  }
}

export const tell = (path, value, options) => ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value), ...options });

// An error is refused where the request is known to have changed nothing.
async function reach(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error("The server cannot be reached.");
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw Object.assign(new Error(body.error ?? `The server answered ${response.status}.`), { refused: response.status < 500, risks: body.risks, unseen: body.unseen });
}

// download fetches first, so that a refusal is shown and not saved as the file.
export async function download(path) {
  const response = await reach(path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName(response.headers.get("Content-Disposition") ?? "") ?? "tables";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i);
  if (encoded) return decodeURIComponent(encoded[1]);
  const plain = disposition.match(/filename=(?:"((?:\\.|[^"])*)"|([^;]+))/);
  return plain?.[1]?.replace(/\\(.)/g, "$1") ?? plain?.[2];
}

// repeat runs a task every so often while the page is in sight, until signal aborts.
export async function repeat(signal, milliseconds, task) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, milliseconds()));
    if (signal.aborted) return;
    if (document.hidden) continue;
    const failed = await task().then(() => false, () => true);
    document.body.classList.toggle("offline", failed && !signal.aborted);
  }
}
