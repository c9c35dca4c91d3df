// A batch's addresses, its account and its downloads. The empty batch is all documents.
import { ask } from "./api.js";
import { complain, count, fill, h, icon, menu, number } from "./dom.js";
import { save } from "./journal.js";

export const batchLink = (batch, view = "") => `#/${batch ? `b/${encodeURIComponent(batch)}/` : ""}${view}`;

export const batchResults = (batch, format, combine = false) => `station/download?${new URLSearchParams({ batch, format, combine })}`;

export function batchDownloads(batch) {
  const item = (format, label, combine) => h("button", { "data-format": format, "data-combine": combine, onclick: () => save(batchResults(batch, format, combine)) }, label, h("small", null, format));
  return menu([icon("down"), "Download all"], () => [
    h("h3", null, "A zip with a file each"), item("xlsx", "Excel workbooks"), item("csv", "CSV"), item("json", "JSON"), item("report", "Reports to send on"),
    h("hr"), h("h3", null, "Combined in one file"), item("xlsx", "Excel workbook", true), item("csv", "CSV", true), item("long", "CSV with a line a figure", true),
  ], { id: "download" });
}

export function accountFigures(account) {
  const figure = (name, label) => h(".figure", { "data-count": name }, h("strong", null, number(account[name])), h("span", null, label));
  return [
    figure("found", "Found"), figure("skipped", "Skipped"), account.copies > 0 && figure("copies", "Copies"), figure("failed", "Failed"),
    figure("verified", "Verified"), figure("to_review", "To review"), figure("delivered", "Delivered"),
  ];
}

// skippedFiles says, when it is opened, why each file became no document.
export function skippedFiles({ batch, skipped }) {
  const mostShown = 1000;
  const list = h("ul");
  const load = async () => {
    const skips = await ask(`station/skipped?${new URLSearchParams({ batch })}`);
    fill(list, skips.slice(0, mostShown).map(({ name, why }) => h("li", null, h("strong", null, name), `: ${why}`)),
      skips.length > mostShown && h("li.faint", null, "The zip of results lists them all."));
  };
  return skipped > 0 && h("details.panel.skips", { ontoggle: () => load().catch(complain) }, h("summary", null, `${count(skipped, "file")} skipped`), list);
}
