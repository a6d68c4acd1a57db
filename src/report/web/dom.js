/* Making elements. Text only ever becomes text nodes, never markup. */
/* exported PICTURE, element, shape, button, figure, canvasOf, loadPicture, pixelsOf, plural */
/* exported SHARPNESS, screenCanvas, clamp, followPointer */
"use strict";

const PICTURE = { width: 320, height: 240 };
const SHARPNESS = 4; // canvas pixels to a picture's pixel, so that it is crisp at any size

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function furnish(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function shape(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} caption
 * @param {string} tone
 * @param {Child[]} children
 */
function figure(caption, tone, ...children) {
  return element("figure", {}, element("figcaption", { class: tone }, caption), ...children);
}

/**
 * @param {string} label
 * @param {number} width
 * @param {number} height
 */
function canvasOf(label, width, height) {
  const canvas = element("canvas", { width, height, role: "img", "aria-label": label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  return pen;
}

/**
 * A canvas for a whole picture, measured in the picture's pixels.
 * @param {string} label
 */
function screenCanvas(label) {
  const pen = canvasOf(label, PICTURE.width * SHARPNESS, PICTURE.height * SHARPNESS);
  pen.scale(SHARPNESS, SHARPNESS);
  return pen;
}

/**
 * @param {string} png
 * @returns {Promise<HTMLImageElement>}
 */
function loadPicture(png) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = `data:image/png;base64,${png}`;
  });
}

/**
 * Four bytes a pixel: red, green, blue and alpha.
 * @param {HTMLImageElement} image
 */
function pixelsOf(image) {
  const pen = canvasOf("", PICTURE.width, PICTURE.height);
  pen.drawImage(image, 0, 0);
  return pen.getImageData(0, 0, PICTURE.width, PICTURE.height).data;
}

/**
 * Reports where the pointer is pressed or dragged, as fractions of the width and height.
 * @param {HTMLElement | SVGElement} target
 * @param {(x: number, y: number) => void} moved
 */
function followPointer(target, moved) {
  const report = (/** @type {Event} */ event) => {
    const { buttons, clientX, clientY } = /** @type {PointerEvent} */ (event);
    const box = target.getBoundingClientRect();
    if (buttons & 1) moved((clientX - box.left) / box.width, (clientY - box.top) / box.height);
  };
  target.addEventListener("pointerdown", report);
  target.addEventListener("pointermove", report);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
