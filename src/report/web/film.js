/* The frames around a failure: a scrubber over both builds, with keys and watches as lanes. */
/* global PICTURE, element, shape, button, figure, screenCanvas, loadPicture, clamp, followPointer */
/* exported filmSection */
"use strict";

const PLAY_MILLISECONDS = 100;
const PLOT = { height: 44, margin: 7 };
const KEY_LANE_HEIGHT = 24;

/**
 * @typedef {object} Lane
 * @property {string} name
 * @property {number} height
 * @property {SVGElement[]} shapes One unit across for each frame.
 * @property {(index: number) => Child[]} reading
 */

/**
 * A picture for each frame that has one.
 * @param {Build | undefined} build
 */
function loadReel(build) {
  /** @type {Promise<HTMLImageElement>[]} */
  const reel = [];
  for (const png of build ? build.pictures : [])
    reel.push(png === true ? reel[reel.length - 1] : loadPicture(png));
  return Promise.all(reel);
}

/**
 * Both values if they differ, else one.
 * @param {string | undefined} was
 * @param {string} now
 * @returns {Child[]}
 */
function readingOf(was, now) {
  if (was === undefined || was === now) return [now];
  return [element("span", { class: "was" }, was), " → ", element("span", { class: "now" }, now)];
}

/**
 * @param {string} key
 * @param {Film} film
 * @returns {Lane}
 */
function keyLane(key, { was, now }) {
  const bars = (/** @type {Build} */ build, /** @type {string} */ tone, /** @type {number} */ y) =>
    build.keys.flatMap((held, x) =>
      held.includes(key) ? [shape("rect", { class: tone, x, y, width: 1.03, height: 6 })] : []);
  const state = (/** @type {Build} */ build, /** @type {number} */ index) =>
    build.keys[index].includes(key) ? "held" : "up";
  return {
    name: `key ${key}`,
    height: KEY_LANE_HEIGHT,
    shapes: was ? [...bars(was, "was", 5), ...bars(now, "now", 13)] : bars(now, "now", 9),
    reading: (index) => readingOf(was && state(was, index), state(now, index)),
  };
}

/**
 * @param {Build["watches"][number]} watch
 * @param {Film} film
 * @returns {Lane}
 */
function watchLane({ name, values }, film) {
  const old = film.was && film.was.watches.find((each) => each.name === name);
  const known = [...values, ...(old ? old.values : [])].flatMap((v) => (v === null ? [] : [v]));
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const level = (/** @type {number} */ value) =>
    PLOT.margin + (PLOT.height - 2 * PLOT.margin) * (most > least ? (most - value) / (most - least) : 0.5);
  const plot = (/** @type {(number | null)[]} */ series, /** @type {string} */ tone) => {
    const steps = series.map((value, x) =>
      value === null ? "" : `${x && series[x - 1] !== null ? "L" : "M"}${x} ${level(value)}h1`);
    return shape("path", { class: tone, d: steps.join("") });
  };
  const spell = (/** @type {number | null} */ value) => (value === null ? "–" : `${value}`);
  return {
    name,
    height: PLOT.height,
    shapes: [...(old ? [plot(old.values, "was")] : []), plot(values, "now")],
    reading: (index) => readingOf(old && spell(old.values[index]), spell(values[index])),
  };
}

/**
 * The places where frames are left out.
 * @param {number[]} frames
 */
function gapsIn(frames) {
  return frames.flatMap((frame, index) => (index && frame !== frames[index - 1] + 1 ? [index] : []));
}

/** @param {number[]} frames */
function ruler(frames) {
  const at = (/** @type {number} */ index) => `${(100 * index) / frames.length}%`;
  const starts = [0, ...gapsIn(frames)].map((index) =>
    element("span", { style: `left: ${at(index)}` }, `${index ? "… " : ""}${frames[index]}`));
  const end = element("span", { style: "right: 0" }, `${frames[frames.length - 1]}`);
  return element("div", { class: "lane" }, element("span"), element("div", { class: "ruler" }, ...starts, end));
}

class Projector {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.timer = 0;
    this.scrubber = element("input", {
      type: "range", class: "scrubber", min: 0, max: film.frames.length - 1, "aria-label": "Frame",
    });
    this.counter = element("output");
    this.playButton = button("Play", () => this.setPlaying(!this.timer));
    /** @type {((index: number) => void)[]} */
    this.followers = [];
    this.scrubber.addEventListener("input", () => this.stopAt(this.scrubber.valueAsNumber));
  }

  /** @param {number} wanted */
  show(wanted) {
    this.scrubber.valueAsNumber = clamp(wanted, 0, this.film.frames.length - 1);
    const index = this.scrubber.valueAsNumber;
    this.counter.textContent = `frame ${this.film.frames[index]}`;
    this.scrubber.setAttribute("aria-valuetext", this.counter.textContent);
    for (const follow of this.followers) follow(index);
  }

  /** @param {number} index */
  stopAt(index) {
    this.setPlaying(false);
    this.show(index);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    window.clearInterval(this.timer);
    this.playButton.textContent = playing ? "Pause" : "Play";
    this.timer = !playing ? 0 : window.setInterval(() => {
      if (!this.scrubber.isConnected) this.setPlaying(false);
      this.show((this.scrubber.valueAsNumber + 1) % this.film.frames.length);
    }, PLAY_MILLISECONDS);
  }

  /**
   * A canvas that shows the first of the reels, less any second one: what is equal turns black.
   * @param {string} label
   * @param {HTMLImageElement[][]} reels
   */
  screen(label, ...reels) {
    const pen = screenCanvas(label);
    this.followers.push((index) => {
      pen.clearRect(0, 0, PICTURE.width, PICTURE.height);
      pen.globalCompositeOperation = "difference";
      if (reels.every((reel) => reel[index])) for (const reel of reels) pen.drawImage(reel[index], 0, 0);
    });
    return pen.canvas;
  }

  /** @param {HTMLImageElement[]} was @param {HTMLImageElement[]} now */
  screens(was, now) {
    const current = figure("This build", "now", this.screen("This build", now));
    if (!was.length) return element("div", { class: "pictures pair" }, current);
    return element("div", { class: "pictures" },
      figure("Accepted build", "was", this.screen("Accepted build", was)),
      current,
      figure("Difference", "", this.screen("Difference", was, now)));
  }

  /** @param {Lane} lane */
  lane({ name, height, shapes, reading }) {
    const { frames, cause, failure } = this.film;
    const rule = (/** @type {number} */ x, /** @type {string} */ tone) =>
      shape("line", { class: tone, x1: x, x2: x, y1: 0, y2: height });
    const cursor = shape("rect", { class: "cursor", width: 1, height });
    const chart = shape("svg",
      { viewBox: `0 0 ${frames.length} ${height}`, height, preserveAspectRatio: "none", "aria-hidden": "true" },
      ...shapes, ...gapsIn(frames).map((x) => rule(x, "gap")), cursor,
      rule(frames.indexOf(cause) + 0.5, "faint"), rule(frames.indexOf(failure) + 0.5, "fail"));
    const value = element("code", { class: "reading" });
    followPointer(chart, (x) => this.stopAt(Math.floor(x * frames.length)));
    this.followers.push((index) => {
      cursor.setAttribute("x", `${index}`);
      value.replaceChildren(element("span", {}, ...reading(index)));
    });
    return element("div", { class: "lane" }, element("code", {}, name), chart, value);
  }

  controls() {
    const { frames, cause, failure } = this.film;
    const jump = (/** @type {string} */ label, /** @type {number} */ frame) =>
      button(label, () => this.stopAt(frames.indexOf(frame)));
    // The thumb's centre then lies over its frame in the lanes.
    this.scrubber.style.margin = `0 calc(${50 / frames.length}% - 8px)`;
    this.scrubber.style.width = `calc(${100 - 100 / frames.length}% + 16px)`;
    return element("div", { class: "transport" },
      element("div", { class: "row" }, this.playButton,
        cause !== failure && jump("Cause", cause), jump("Failure", failure)),
      element("div", {}, this.scrubber), this.counter);
  }
}

/** @param {Film} film */
function filmSection(film) {
  const { was, now, cause, failure } = film;
  const detail = cause === failure ? `fails in frame ${failure}`
    : `goes wrong in frame ${cause} · fails in frame ${failure}`;
  const section = element("section", { class: "film" },
    element("h2", {}, "Frames around the failure", element("small", {}, detail)));
  const keys = [...new Set([...now.keys, ...(was ? was.keys : [])].flat())].sort();
  const lanes = [...keys.map((key) => keyLane(key, film)), ...now.watches.map((each) => watchLane(each, film))];
  Promise.all([loadReel(was), loadReel(now)]).then(([wasReel, nowReel]) => {
    const projector = new Projector(film);
    section.append(projector.screens(wasReel, nowReel), projector.controls(),
      ...lanes.map((lane) => projector.lane(lane)), ruler(film.frames));
    if (was && !wasReel.length)
      section.append(element("p", { class: "keys" },
        "The accepted build no longer runs as it did, so only its recorded keys and values are shown."));
    projector.show(film.frames.indexOf(failure));
  });
  return section;
}
