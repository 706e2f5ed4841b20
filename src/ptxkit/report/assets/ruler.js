// A strip beside a long list, which shows where its findings, matches or changes are.

import { el, fill, svg } from "./dom.js";

/** @import { Rows } from "./rows.js" */

const SLOTS = 240;

export class Ruler {
  #marks = svg("svg", { viewBox: `0 0 1 ${SLOTS}`, preserveAspectRatio: "none" });
  #count = 0;

  /** @param {Rows} rows */
  constructor(rows) {
    this.element = el("div", { class: "ruler", "aria-hidden": "true" }, this.#marks);
    this.#marks.addEventListener("click", ({ clientY }) => {
      const { top, height } = this.#marks.getBoundingClientRect();
      rows.scrollTo(Math.floor(((clientY - top) / height) * this.#count - rows.page / 2));
    });
  }

  /** @param {string[]} classes One for each row; empty for a row with no mark. */
  mark(classes) {
    this.#count = classes.length;
    this.element.style.setProperty("--rows", `${classes.length}`);
    /** @type {Map<string, SVGElement>} */
    const drawn = new Map();
    const height = Math.max(SLOTS / classes.length, 1);
    classes.forEach((name, at) => {
      const y = Math.floor((at / classes.length) * SLOTS);
      if (!name || drawn.has(`${name} ${y}`)) return;
      drawn.set(`${name} ${y}`, svg("rect", { class: name, y, width: 1, height }));
    });
    fill(this.#marks, [...drawn.values()]);
  }
}
