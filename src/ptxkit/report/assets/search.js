// Searches a unit's PTX and source. The browser's own search sees only the rows in sight.

import { button, el, fill, number } from "./dom.js";
import { mostTelling } from "./listing.js";

/** @import { Listing } from "./listing.js" */

export class Search {
  /** @type {number[]} The lines of PTX that match, or that a matching source line became. */
  matches = [];
  sought = "";
  #status = el("span", { class: "faint small", role: "status" });
  #box = el("input", { type: "search", placeholder: "Search  /", "aria-label": "Search the code" });

  /**
   * @param {Listing} listing
   * @param {(direction: number) => void} step With 0, it stays on a line that matches.
   * @param {() => void} leave
   */
  constructor(listing, step, leave) {
    const arrows = [
      button("↑", "The previous match", () => step(-1)),
      button("↓", "The next match", () => step(1)),
    ];
    this.element = el("div", "search", this.#status, this.#box, arrows);
    this.#box.addEventListener("input", () => {
      this.sought = this.#box.value.toLowerCase();
      this.matches = this.sought ? linesWith(listing, this.sought) : [];
      step(0);
    });
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") {
        event.preventDefault(); // or the box is cleared
        leave();
      }
    });
  }

  focus() {
    this.#box.select();
  }

  /** @param {number} line */
  show(line) {
    const [at, count] = [this.matches.indexOf(line) + 1, number(this.matches.length)];
    const words = !this.matches.length ? "No match" : at ? `${number(at)} of ${count}` : count;
    fill(this.#status, this.sought && words);
  }
}

/**
 * @param {Listing} listing
 * @param {string} sought
 */
function linesWith(listing, sought) {
  const { lines, source, origins } = listing.part;
  /** @param {{text: string}} line */
  const has = ({ text }) => text.toLowerCase().includes(sought);
  const places = new Set(
    origins.filter(({ row }) => row !== null && has(source[row])).map((each) => each.place),
  );
  const inSource = [...places].map((place) => mostTelling(listing, listing.linesFrom(place)));
  const found = new Set([...lines.filter(has).map((line) => line.number), ...inSource]);
  return [...found].sort((a, b) => a - b);
}
