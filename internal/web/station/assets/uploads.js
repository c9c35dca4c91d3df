// Uploads go one by one, and go on while the person looks at other views.
import { ask } from "./api.js";
import { toast } from "./dom.js";

// uploads holds a line of the inbox for each that is under way.
export const uploads = new Set();
let line = Promise.resolve();

addEventListener("beforeunload", (event) => uploads.size > 0 && event.preventDefault());

// upload gives the file's line in the inbox, or nothing if it was not taken.
export function upload(file, batch) {
  const item = { names: [file.name], state: "uploading", submitted: Date.now() };
  uploads.add(item);
  line = line
    .then(() => ask(`station/documents?${new URLSearchParams({ name: file.name, batch })}`, { method: "POST", body: file }))
    .catch((error) => toast(`${file.name} was not taken: ${error.message}`, "bad"))
    .finally(() => uploads.delete(item));
  return line;
}
