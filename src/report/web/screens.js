/* A screen against its golden: the three pictures, a slider between two, and zoom to the cell. */
/* global PICTURE, element, button, figure, canvasOf, loadPicture, pixelsOf, plural, clamp */
/* global SHARPNESS, screenCanvas, followPointer */
/* exported screenSection */
"use strict";

const CELL = 8;
const GRID = { columns: PICTURE.width / CELL, rows: PICTURE.height / CELL };
const PAPER = { left: 4, top: 3, columns: 32, rows: 24 }; // in cells
const ZOOMS = [1, 2, 5, 10];

/** @typedef {{x: number, y: number}} Cell Counted from the picture's corner, not the paper's. */

/**
 * How many pixels differ in each cell. They are the pure red ones of the difference picture.
 * @param {HTMLImageElement} diff
 */
function countDifferences(diff) {
  const bytes = pixelsOf(diff);
  /** @type {number[]} */
  const counts = new Array(GRID.columns * GRID.rows).fill(0);
  for (let at = 0; at < PICTURE.width * PICTURE.height; at++) {
    const [x, y] = [at % PICTURE.width, Math.floor(at / PICTURE.width)];
    if (bytes[4 * at] === 255 && bytes[4 * at + 1] === 0)
      counts[Math.floor(y / CELL) * GRID.columns + Math.floor(x / CELL)]++;
  }
  return counts;
}

/** @param {Cell} cell */
function nameCell(cell) {
  const [row, column] = [cell.y - PAPER.top, cell.x - PAPER.left];
  if (row < 0 || row >= PAPER.rows || column < 0 || column >= PAPER.columns)
    return `Border at x ${cell.x * CELL}, y ${cell.y * CELL}`;
  return `Row ${row}, column ${column}`;
}

/**
 * A rectangle that shows on any colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number, number, number]} box
 * @param {number} width
 */
function outline(pen, box, width) {
  for (const [colour, scale] of /** @type {const} */ ([["#000", 2], ["#fff", 1]])) {
    pen.strokeStyle = colour;
    pen.lineWidth = width * scale;
    pen.strokeRect(...box);
  }
}

class Comparer {
  /**
   * @param {HTMLImageElement[]} images Expected, actual and difference.
   */
  constructor(images) {
    const [width, height] = [PICTURE.width * SHARPNESS, PICTURE.height * SHARPNESS];
    this.images = images;
    this.counts = countDifferences(images[2]);
    this.changed = this.counts.flatMap((count, index) => (count ? [index] : []));
    this.cell = { x: 0, y: 0 };
    this.view = { x: 0, y: 0 }; // the top left cell of the close-up
    this.zoom = 1;
    this.wholes = ["Expected", "Actual", "Difference"].map((name) => canvasOf(name, width, height));
    this.closeUp = canvasOf("Close-up; the arrow keys choose a cell", width, height);
    this.cells = ["Expected cell", "Actual cell"].map((name) => canvasOf(name, 256, 256));
    this.slider = element("input", {
      type: "range", min: 0, max: 100, value: 50, "aria-label": "Divide expected from actual",
    });
    this.caption = element("p", { class: "cell-name", role: "status" });
    this.zoomButtons = ZOOMS.map((zoom) => button(`${zoom}×`, () => this.setZoom(zoom)));
    this.listen();
    this.stepChange(1);
    this.setZoom(5);
  }

  /** The size of the close-up in cells. */
  span() {
    return { x: GRID.columns / this.zoom, y: GRID.rows / this.zoom };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} centre Else the close-up moves only if it must.
   */
  choose(x, y, centre) {
    this.cell = { x: clamp(x, 0, GRID.columns - 1), y: clamp(y, 0, GRID.rows - 1) };
    const span = this.span();
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const at = this.cell[axis];
      const wanted = centre ? at - Math.floor(span[axis] / 2) : this.view[axis];
      const most = span[axis] * (this.zoom - 1);
      this.view[axis] = clamp(clamp(wanted, at - span[axis] + 1, at), 0, most);
    }
    this.draw();
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.zoomButtons.forEach((each, i) => each.setAttribute("aria-pressed", `${ZOOMS[i] === zoom}`));
    this.choose(this.cell.x, this.cell.y, true);
  }

  /** @param {number} direction 1 for the next cell that differs, -1 for the one before. */
  stepChange(direction) {
    const here = this.cell.y * GRID.columns + this.cell.x;
    const order = direction > 0 ? this.changed : [...this.changed].reverse();
    const [index = here] = [...order.filter((each) => (each - here) * direction > 0), ...order];
    this.choose(index % GRID.columns, Math.floor(index / GRID.columns), true);
  }

  /** @param {string} key @returns {(() => void) | undefined} */
  actionFor(key) {
    const { x, y } = this.cell;
    const zoomBy = (/** @type {number} */ step) =>
      this.setZoom(ZOOMS[clamp(ZOOMS.indexOf(this.zoom) + step, 0, ZOOMS.length - 1)]);
    return new Map([
      ["ArrowLeft", () => this.choose(x - 1, y, false)],
      ["ArrowRight", () => this.choose(x + 1, y, false)],
      ["ArrowUp", () => this.choose(x, y - 1, false)],
      ["ArrowDown", () => this.choose(x, y + 1, false)],
      ["n", () => this.stepChange(1)],
      ["p", () => this.stepChange(-1)],
      ["+", () => zoomBy(1)],
      ["=", () => zoomBy(1)],
      ["-", () => zoomBy(-1)],
    ]).get(key);
  }

  listen() {
    for (const { canvas } of this.wholes) {
      canvas.className = "pickable";
      followPointer(canvas, (x, y) =>
        this.choose(Math.floor(x * GRID.columns), Math.floor(y * GRID.rows), true));
    }
    const { canvas } = this.closeUp;
    canvas.className = "pickable close-up";
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    followPointer(canvas, (x, y) => {
      const span = this.span();
      this.choose(this.view.x + Math.floor(x * span.x), this.view.y + Math.floor(y * span.y), false);
    });
    canvas.addEventListener("keydown", (event) => {
      const action = this.actionFor(event.key);
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
    this.slider.addEventListener("input", () => this.drawCloseUp());
  }

  drawCloseUp() {
    const pen = this.closeUp;
    const { width, height } = pen.canvas;
    const size = CELL * SHARPNESS * this.zoom;
    const [left, top] = [-this.view.x * size, -this.view.y * size];
    const divide = (width * this.slider.valueAsNumber) / 100;
    pen.drawImage(this.images[1], left, top, width * this.zoom, height * this.zoom);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, divide, height);
    pen.clip();
    pen.drawImage(this.images[0], left, top, width * this.zoom, height * this.zoom);
    pen.restore();
    pen.fillStyle = "#80808070";
    for (let at = size; this.zoom > 2 && at < width; at += size) {
      pen.fillRect(at - 1, 0, 2, height);
      pen.fillRect(0, at - 1, width, 2);
    }
    outline(pen, [left + this.cell.x * size, top + this.cell.y * size, size, size], 3);
    pen.fillStyle = "#4d8dff";
    pen.fillRect(divide - 4, 0, 4, height);
    pen.fillStyle = "#ff8a1f";
    pen.fillRect(divide, 0, 4, height);
  }

  /** @param {CanvasRenderingContext2D} pen @param {HTMLImageElement} image */
  drawCell(pen, image) {
    const size = pen.canvas.width;
    pen.drawImage(image, this.cell.x * CELL, this.cell.y * CELL, CELL, CELL, 0, 0, size, size);
    pen.fillStyle = "#80808070";
    for (let at = size / CELL; at < size; at += size / CELL) {
      pen.fillRect(at - 1, 0, 2, size);
      pen.fillRect(0, at - 1, size, 2);
    }
  }

  draw() {
    const size = CELL * SHARPNESS;
    const span = this.span();
    this.wholes.forEach((pen, i) => {
      pen.drawImage(this.images[i], 0, 0, pen.canvas.width, pen.canvas.height);
      if (this.zoom > 1)
        outline(pen, [this.view.x * size, this.view.y * size, span.x * size, span.y * size], 4);
    });
    this.drawCloseUp();
    this.cells.forEach((pen, i) => this.drawCell(pen, this.images[i]));
    const count = this.counts[this.cell.y * GRID.columns + this.cell.x];
    this.caption.textContent =
      `${nameCell(this.cell)}: ${count ? `${plural(count, "pixel")} changed` : "no change"}`;
  }

  layOut() {
    const key = (/** @type {string} */ name) => element("kbd", {}, name);
    const sides = element("figcaption", {},
      element("span", { class: "was" }, "◂ Expected"), element("span", { class: "now" }, "Actual ▸"));
    return [
      element("div", { class: "pictures" },
        figure("Expected", "was", this.wholes[0].canvas),
        figure("Actual", "now", this.wholes[1].canvas),
        figure("Difference", "", this.wholes[2].canvas)),
      element("div", { class: "comparer" },
        element("figure", {}, sides, this.closeUp.canvas, this.slider),
        element("div", { class: "stack" },
          element("div", { class: "cells" },
            figure("Expected cell", "was", this.cells[0].canvas),
            figure("Actual cell", "now", this.cells[1].canvas)),
          this.caption,
          element("div", { class: "row" },
            button("Previous change", () => this.stepChange(-1)),
            button("Next change", () => this.stepChange(1))),
          element("div", { class: "row", role: "group", "aria-label": "Zoom" }, ...this.zoomButtons),
          element("p", { class: "keys" }, "Click a picture to choose a cell. On the close-up: arrows move, ",
            key("n"), " ", key("p"), " go to a change, ", key("+"), " ", key("-"), " zoom."))),
    ];
  }
}

/** @param {Shot} shot */
function screenSection(shot) {
  const detail = element("small", {}, `frame ${shot.frame}`);
  const section = element("section", { class: "screen" }, element("h2", {}, `Screen “${shot.name}”`, detail));
  if (shot.expected && shot.diff) {
    Promise.all([shot.expected, shot.actual, shot.diff].map(loadPicture)).then((images) => {
      const comparer = new Comparer(images);
      detail.append(` · ${plural(comparer.changed.length, "cell")} changed`);
      section.append(...comparer.layOut());
    });
  } else {
    const pen = screenCanvas("Actual");
    loadPicture(shot.actual).then((image) => pen.drawImage(image, 0, 0));
    section.append(element("div", { class: "pictures pair" },
      figure("Actual; it has no golden yet", "now", pen.canvas)));
  }
  return section;
}
