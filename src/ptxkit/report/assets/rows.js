// A list of any length, of which only the rows in sight are in the document.

import { el, styled } from "./dom.js";

const ROW_HEIGHT = 20;
const SPARE = 12; // rows on either side, so that scrolling shows no blank

export class Rows {
  #count = 0;
  #draw;
  #sheet = el("div", "sheet");
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  /** @type {number | null} */
  #awaited = null;

  /**
   * @param {string} label
   * @param {(at: number) => HTMLElement} draw
   */
  constructor(label, draw) {
    this.#draw = draw;
    const attributes = { class: "rows", tabindex: 0, role: "listbox", "aria-label": label };
    this.element = el("div", attributes, this.#sheet);
    this.element.addEventListener("scroll", () => this.#fill(), { passive: true });
    new ResizeObserver(() => {
      styled(this.element, "pane", this.element.clientWidth);
      if (this.#awaited !== null) this.reveal(this.#awaited);
      this.#fill();
    }).observe(this.element);
  }

  /** How many rows are in sight at once. */
  get page() {
    return Math.max(Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1, 1);
  }

  get first() {
    return Math.floor(this.element.scrollTop / ROW_HEIGHT);
  }

  /**
   * @param {number} count
   * @param {number} columns The characters in the longest row.
   */
  resize(count, columns) {
    this.#count = count;
    styled(styled(this.#sheet, "rows", count), "columns", columns);
    this.redraw();
  }

  redraw() {
    this.#drawn.clear();
    this.#sheet.replaceChildren();
    this.element.removeAttribute("aria-activedescendant");
    this.#fill();
  }

  /** @param {number} at The row to put at the top. */
  scrollTo(at) {
    this.element.scrollTop = at * ROW_HEIGHT;
  }

  /**
   * Brings a row into sight: to the middle, unless it is just past the edge.
   * @param {number} at
   */
  reveal(at) {
    const { scrollTop, clientHeight } = this.element;
    this.#awaited = clientHeight ? null : at;
    const above = scrollTop - at * ROW_HEIGHT;
    const below = (at + 2) * ROW_HEIGHT - scrollTop - clientHeight;
    if (Math.max(above, below) > 3 * ROW_HEIGHT) {
      this.scrollTo(at - Math.floor(this.page / 2));
    } else if (above > 0) this.element.scrollTop -= above;
    else if (below > 0) this.element.scrollTop += below;
    this.#fill();
  }

  /**
   * Calls `action` with the row that is clicked, unless the user is selecting text.
   * @param {(at: number, target: Element) => void} action
   */
  onClick(action) {
    this.element.addEventListener("click", ({ target }) => {
      const at = target instanceof Element && target.closest(".row")?.getAttribute("data-at");
      if (at && getSelection()?.isCollapsed !== false) action(Number(at), target);
    });
  }

  #fill() {
    const start = Math.max(this.first - SPARE, 0);
    const end = Math.min(this.first + this.page + SPARE, this.#count);
    for (const [at, row] of this.#drawn) {
      if (at >= start && at < end) continue;
      row.remove();
      this.#drawn.delete(at);
    }
    /** @type {HTMLElement | null} */
    let next = null; // rows stay in order, for selecting text and for screen readers
    for (let at = end - 1; at >= start; at--) {
      next = this.#drawn.get(at) ?? this.#sheet.insertBefore(this.#row(at), next);
    }
  }

  /** @param {number} at */
  #row(at) {
    const row = styled(this.#draw(at), "at", at);
    row.classList.add("row");
    row.setAttribute("role", "option");
    row.dataset.at = `${at}`;
    if (row.classList.contains("selected")) {
      row.id = `${this.element.ariaLabel}-${at}`.replaceAll(" ", "-");
      row.ariaSelected = "true";
      this.element.setAttribute("aria-activedescendant", row.id);
    }
    this.#drawn.set(at, row);
    return row;
  }
}

/**
 * How many rows a key moves by, if it is one that moves.
 * @param {string} key
 * @param {Rows} rows
 */
export function movement(key, rows) {
  const moves = { ArrowDown: 1, j: 1, PageDown: rows.page, End: Infinity };
  const back = { ArrowUp: -1, k: -1, PageUp: -rows.page, Home: -Infinity };
  return new Map(Object.entries({ ...moves, ...back })).get(key);
}

/**
 * The next of some numbers in order, going round at the end.
 * @param {number[]} numbers
 * @param {number} from
 * @param {number} direction
 * @returns {number | undefined}
 */
export function nextAmong(numbers, from, direction) {
  if (direction > 0) return numbers.find((each) => each > from) ?? numbers[0];
  return numbers.filter((each) => each < from).at(-1) ?? numbers.at(-1);
}
