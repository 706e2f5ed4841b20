// A strip beside a long list, which shows where its findings, matches or changes are.

import { el, fill, svg } from "./dom.js";

/** @import { Rows } from "./rows.js" */

const SLOTS = 240;
const ORDER = ["looping", "linked", "changed", "added", "removed", "match", "warning", "error"];

export class Ruler {
  #marks = svg("svg", { preserveAspectRatio: "none" });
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
    // A mark runs on over the rows that are like it, and over a gap too small to see.
    const least = Math.max(classes.length / SLOTS, 1);
    /** @type {Map<string, {start: number, end: number}[]>} */
    const runs = new Map(ORDER.map((name) => [name, []]));
    classes.forEach((name, at) => {
      const last = runs.get(name)?.at(-1);
      if (last && at <= last.end) last.end = Math.max(last.end, at + 1);
      else runs.get(name)?.push({ start: at, end: at + least });
    });
    const marks = [...runs].flatMap(([name, own]) =>
      own.map(({ start, end }) =>
        svg("rect", { class: name, y: start, width: 1, height: end - start }),
      ),
    );
    fill(this.#marks, marks).setAttribute("viewBox", `0 0 1 ${classes.length || 1}`);
  }
}
