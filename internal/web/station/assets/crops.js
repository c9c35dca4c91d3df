// Crops of the page, fetched ahead of the cards that show them.
import { h, placed } from "./dom.js";

const viewsOf = (card) => (card.cells.length > 0 ? card.cells : [card]);

// preload leaves a card's pictures in the browser's cache.
export function preload(card) {
  for (const { picture } of viewsOf(card)) new Image().src = picture;
}

// frame shows a crop with its mark. drawn tells whether that could be done.
export function frame({ picture, mark }) {
  const image = h("img", { src: picture, alt: "The place on the page" });
  const element = h(".frame", { hidden: true }, image, mark && h(".mark", { style: placed(mark) }));
  const drawn = new Promise((resolve) => {
    image.addEventListener("load", () => {
      element.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
      element.hidden = false;
      resolve(true);
    });
    image.addEventListener("error", () => {
      element.replaceWith(h("p.faint", null, "The page cannot be drawn."));
      resolve(false);
    });
  });
  return { element, drawn };
}
