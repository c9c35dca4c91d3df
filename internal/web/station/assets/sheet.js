// The sheet: a page's picture, upright, with boxes drawn over it.
import { documentPath } from "./api.js";
import { fill, h, icon, placed } from "./dom.js";

const zooms = [0.5, 0.75, 1, 1.5, 2, 3, 4, 6];
// Wider than this many pixels a point, the page is fetched at its finer resolution.
const coarsest = 150 / 72;

const quarters = (page) => ((((page.turn ?? 0) / 90) % 4) + 4) % 4;

function turned(box, times) {
  for (let i = 0; i < times; i++) box = [1 - box[3], box[0], 1 - box[1], box[2]];
  return box;
}

export class Sheet {
  #zoom = 1;

  // on has pick(page, box, share of the width), turned() and drawn(page, box). Boxes are in points as shown.
  constructor(session, on) {
    this.session = session;
    this.on = on;
    this.image = h("img", { alt: "The page", draggable: "false" });
    this.marks = h(".marks");
    this.paper = h(".paper", { id: "paper", onpointerdown: (event) => this.#point(event) }, this.image, this.marks);
    this.desk = h(".desk", null, this.paper);
    this.desk.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.folio = h("select", { "aria-label": "Page", onchange: () => this.#turnTo(this.folio.selectedIndex) },
      session.overview.pages.map(({ page }) => h("option", null, `Page ${page}`)));
    this.scale = h("button.quiet", { title: "Fit the width", onclick: () => this.#zoomTo(1) });
    this.drawButton = h("button", { id: "draw", "aria-pressed": "false", title: "Draw a box round a table that was missed", onclick: () => this.draw(!this.drawing) }, icon("box"), "Read a box");
    const step = (shape, label, onclick) => h("button.quiet.square.repeats", { "aria-label": label, title: label, onclick }, icon(shape));
    this.element = h("section.sheet", null, h(".tools", null,
      step("left", "Previous page", () => this.#turnTo(this.folio.selectedIndex - 1)), this.folio, step("right", "Next page", () => this.#turnTo(this.folio.selectedIndex + 1)),
      h(".gap"), step("dash", "Zoom out", () => this.zoomBy(-1)), this.scale, step("plus", "Zoom in", () => this.zoomBy(1)), this.drawButton), this.desk);
  }

  #turnTo(index) {
    const page = this.session.overview.pages[index];
    if (!page) return;
    this.showPage(page.page);
    this.on.turned();
  }

  showPage(number) {
    const { pages } = this.session.overview;
    if (this.page?.page === number) return;
    this.folio.selectedIndex = Math.max(pages.findIndex(({ page }) => page === number), 0);
    this.page = pages[this.folio.selectedIndex];
    this.paper.style.aspectRatio = this.page.width ? this.#size().join("/") : "";
    // The last page's picture must not stand under this page's marks.
    this.image.removeAttribute("src");
    fill(this.marks);
    this.#zoomTo(this.#zoom);
  }

  #size() {
    const { width, height } = this.page;
    return quarters(this.page) % 2 ? [height, width] : [width, height];
  }

  zoomBy(steps) {
    this.#zoomTo(zooms[zooms.indexOf(this.#zoom) + steps] ?? this.#zoom);
    this.reveal("center");
  }

  // fit enlarges a small table until it fills the width.
  fit(box) {
    const [x0, , x1] = this.shares(box);
    this.#zoomTo(zooms.findLast((zoom) => zoom >= 1 && zoom <= 2 && zoom * (x1 - x0) <= 0.97) ?? 1);
    this.desk.scrollLeft = this.paper.offsetWidth * (x0 + x1) / 2 - this.desk.clientWidth / 2 + parseFloat(getComputedStyle(this.desk).paddingLeft);
  }

  #zoomTo(zoom) {
    this.#zoom = zoom;
    this.paper.style.width = `${zoom * 100}%`;
    fill(this.scale, `${zoom * 100}%`);
    const fine = (this.paper.clientWidth * devicePixelRatio) / this.#size()[0] > coarsest;
    const address = `${documentPath(this.session.id)}/pages/${this.page.page}${fine ? "?fine" : ""}`;
    if (this.image.getAttribute("src") !== address) this.image.src = address;
  }

  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    if (event.timeStamp - this.wheeled < 120) return;
    this.wheeled = event.timeStamp;
    this.zoomBy(event.deltaY < 0 ? 1 : -1);
  }

  // shares gives a box in points as shown in shares of the upright picture.
  shares([x0, top, x1, bottom]) {
    const { width, height } = this.page;
    return turned([x0 / width, top / height, x1 / width, bottom / height], quarters(this.page));
  }

  #points(shares) {
    const { width, height } = this.page;
    return turned(shares, (4 - quarters(this.page)) % 4).map((share, i) => Math.round(share * (i % 2 ? height : width) * 100) / 100);
  }

  // mark draws boxes, each a pair of class names and a box in shares.
  mark(boxes) {
    fill(this.marks, boxes.map(([classes, box]) => h("div", { class: classes, style: placed(box) })));
  }

  reveal(block = "nearest", inline = block, mark = ".selected") {
    this.marks.querySelector(mark)?.scrollIntoView({ block, inline });
  }

  draw(drawing) {
    this.drawing = drawing;
    this.drawButton.setAttribute("aria-pressed", drawing);
    this.paper.classList.toggle("drawing", drawing);
  }

  #under({ clientX, clientY }) {
    const { left, top, width, height } = this.paper.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1));
  }

  #point(event) {
    if (event.button !== 0 || !this.page.width) return;
    event.preventDefault();
    const [x, y] = this.#under(event);
    if (!this.drawing) return this.on.pick(this.page.page, this.#points([x, y, x, y]), x);
    const band = this.paper.appendChild(h(".band"));
    const reach = (event) => {
      const [toX, toY] = this.#under(event);
      return [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
    };
    const dragging = new AbortController();
    addEventListener("pointermove", (event) => Object.assign(band.style, placed(reach(event))), { signal: dragging.signal });
    addEventListener("pointerup", async (event) => {
      dragging.abort();
      const box = this.#points(reach(event));
      if (this.drawing && box[2] - box[0] > 8 && box[3] - box[1] > 8) {
        this.draw(false);
        fill(band, h("span", null, "Reading…"));
        await this.on.drawn(this.page.page, box);
      }
      band.remove();
    }, { signal: dragging.signal });
  }
}
