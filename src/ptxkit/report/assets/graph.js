// Draws a graph that Python has laid out, to pan and zoom.

import { href } from "./address.js";
import { button, counted, el, prose, svg } from "./dom.js";

/** @import { Arrow, Box, Finding, Picture, Route } from "./types.js" */
/** @typedef {(box: Box) => {route: Route, findings: Finding[]} | null} Linker */

const [PADDING_X, PADDING_Y, LINE_HEIGHT, CHARACTER_WIDTH] = [10, 6, 16, 7.2];
const [SMALLEST, READABLE, LARGEST] = [0.03, 0.7, 3];
const [MARGIN, PAN, ZOOM, CLICK_SLACK] = [16, 60, 1.25, 4];

export class Graph {
  #picture;
  #boxes;
  #canvas;
  #drawing;
  #view = { x: 0, y: 0, scale: 0 };
  /** @type {Box | undefined} */
  #selected;

  /**
   * @param {Picture} picture
   * @param {string} label
   * @param {Linker} linker
   */
  constructor(picture, label, linker) {
    this.#picture = picture;
    this.#boxes = picture.boxes.map((box) => drawBox(box, linker));
    const frames = picture.frames.map((at) =>
      svg("rect", { class: "frame", ...bounds(at), rx: 8 }),
    );
    const titles = picture.frames.map(({ x, y, title }) =>
      svg("text", { class: "frame-title", x: x + 10, y: y + 17 }, title),
    );
    this.#drawing = svg("g", "drawing", frames, picture.arrows.map(drawArrow), titles, this.#boxes);
    this.#canvas = svg("svg", { tabindex: 0, role: "group", "aria-label": label }, this.#drawing);
    const controls = el(
      "div",
      "controls",
      button("+", "Zoom in", () => this.#zoom(ZOOM)),
      button("−", "Zoom out", () => this.#zoom(1 / ZOOM)),
      button("Fit", "Show the whole graph", () => this.#fit(SMALLEST)),
    );
    const note = picture.note && el("p", "graph-note", prose(picture.note));
    this.element = el("div", "graph", this.#canvas, controls, note);
    this.#listen();
    new ResizeObserver(() => {
      if (this.#view.scale || !this.element.clientWidth) return;
      this.#fit(READABLE);
      const entry = picture.boxes.find((box) => box.style === "entry");
      this.#reveal(this.#selected ?? entry ?? picture.boxes[0]);
    }).observe(this.element);
  }

  /**
   * Marks the box that holds a line of PTX, and brings it into sight.
   * @param {number} line
   */
  select(line) {
    this.#selected = this.#picture.boxes.find((box) => holds(box, line));
    this.#picture.boxes.forEach((box, at) => {
      this.#boxes[at].classList.toggle("selected", box === this.#selected);
    });
    if (this.#view.scale) this.#reveal(this.#selected);
  }

  #listen() {
    const canvas = this.#canvas;
    let travelled = 0;
    canvas.addEventListener("dragstart", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", () => (travelled = 0));
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY, pointerId }) => {
      if (buttons !== 1) return;
      travelled += Math.hypot(movementX, movementY);
      if (travelled > CLICK_SLACK) canvas.setPointerCapture(pointerId); // and so no link is clicked
      this.#move(movementX, movementY);
    });
    canvas.addEventListener("wheel", (event) => {
      // In a page that scrolls, the wheel is the page's until the graph is clicked.
      if (this.element.closest(".page") && !event.ctrlKey && !canvas.matches(":focus-within"))
        return;
      event.preventDefault();
      const { left, top } = canvas.getBoundingClientRect();
      this.#zoom(ZOOM ** (-event.deltaY / 100), event.clientX - left, event.clientY - top);
    });
    canvas.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (this.#press(event.key)) event.preventDefault();
    });
    this.#boxes.forEach((drawn, at) => {
      drawn.addEventListener("keyup", () => this.#reveal(this.#picture.boxes[at]));
    });
  }

  /** @param {string} key */
  #press(key) {
    if (key === "ArrowLeft" || key === "ArrowRight")
      this.#move(key === "ArrowLeft" ? PAN : -PAN, 0);
    else if (key === "ArrowUp" || key === "ArrowDown")
      this.#move(0, key === "ArrowUp" ? PAN : -PAN);
    else if (["+", "=", "-"].includes(key)) this.#zoom(key === "-" ? 1 / ZOOM : ZOOM);
    else if (key === "0") this.#fit(SMALLEST);
    else return false;
    return true;
  }

  /** @param {number} least The scale below which it had better not all be in sight. */
  #fit(least) {
    const { width, height } = this.#picture;
    const [room, tall] = [this.element.clientWidth, this.element.clientHeight];
    const fitting = Math.min((room - 2 * MARGIN) / width, (tall - 2 * MARGIN) / height, 1);
    const scale = Math.max(fitting, least);
    const spare = [room - width * scale, tall - height * scale];
    const [x, y] = spare.map((each) => Math.max(each / 2, MARGIN));
    this.#view = { x, y, scale };
    this.#move(0, 0);
  }

  /** @param {Box | undefined} box */
  #reveal(box) {
    if (!box) return;
    const { x, y, scale } = this.#view;
    /** @type {(start: number, length: number, room: number) => number} */
    const shift = (start, length, room) =>
      start < 0 || start + length > room ? (room - length) / 2 - start : 0;
    this.#move(
      shift(x + box.x * scale, box.width * scale, this.element.clientWidth),
      shift(y + box.y * scale, box.height * scale, this.element.clientHeight),
    );
  }

  /**
   * The point at `x`, `y` stays where it is.
   * @param {number} factor
   */
  #zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const view = this.#view;
    const scale = Math.min(Math.max(view.scale * factor, SMALLEST), LARGEST);
    const growth = scale / view.scale - 1;
    view.scale = scale;
    this.#move((view.x - x) * growth, (view.y - y) * growth);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #move(right, down) {
    const view = this.#view;
    [view.x, view.y] = [view.x + right, view.y + down];
    this.#drawing.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
  }
}

/**
 * @param {Box} box
 * @param {number} line
 */
export function holds({ link }, line) {
  return Array.isArray(link) && link.some(([first, last]) => first <= line && line <= last);
}

/** @param {{x: number, y: number, width: number, height: number}} rectangle */
function bounds({ x, y, width, height }) {
  return { x, y, width, height };
}

/**
 * @param {Box} box
 * @param {Linker} linker
 */
function drawBox(box, linker) {
  const { route, findings = [] } = linker(box) ?? {};
  const lines = box.lines.map((line, at) => {
    const y = box.y + PADDING_Y + (at + 0.75) * LINE_HEIGHT;
    const textLength = [...line].length * CHARACTER_WIDTH; // whatever font the reader has
    return svg("text", { x: box.x + PADDING_X, y, textLength, class: at ? "faint" : "" }, line);
  });
  const centre = { cx: box.x + box.width - 2, cy: box.y + 2, r: 6, class: "dot" };
  const dot =
    findings.length > 0 &&
    svg("circle", centre, svg("title", "", counted(findings.length, "finding")));
  const attributes = { class: `box ${box.style}-box`, href: route && href(route) };
  return svg(route ? "a" : "g", attributes, svg("rect", { ...bounds(box), rx: 5 }), lines, dot);
}

/** @param {Arrow} arrow */
function drawArrow({ points, tip, label, label_at, style }) {
  const [x, y] = points.slice(-2);
  const [across, along] = [(tip[1] - y) * 0.45, (x - tip[0]) * 0.45];
  const head = [tip, [x + across, y + along], [x - across, y - along]].join(" ");
  return svg(
    "g",
    `arrow ${style}`,
    svg("path", { d: `M${points.slice(0, 2)}C${points.slice(2)}` }),
    svg("polygon", { points: head }),
    label && svg("title", "", label),
    label_at && svg("text", { x: label_at[0], y: label_at[1] + 4 }, label),
  );
}
