// The filter and the order of a screen's lists, which the address holds.

import { drift } from "./address.js";
import { el, emptyState, fill } from "./dom.js";
import { table } from "./table.js";

/** @import { Column } from "./table.js" */
/** @import { Route } from "./types.js" */

export class Filter {
  /** @type {Route} */
  #route = {};

  /** @param {string} label */
  constructor(label) {
    const attributes = { type: "search", class: "filter", placeholder: label, "aria-label": label };
    const box = (this.element = el("input", attributes));
    box.addEventListener("input", () => drift({ ...this.#route, filter: box.value }));
  }

  /** @param {string} key */
  press = (key) => {
    if (key === "/") this.element.select();
    return key === "/";
  };

  /** @param {Route} route */
  follow(route) {
    this.#route = route;
    this.element.value = route.filter ?? "";
  }

  /**
   * The items that have every word of the filter.
   * @template T
   * @param {T[]} items
   * @param {(item: T) => (string | null | undefined)[]} describe
   */
  select(items, describe) {
    const words = this.#route.filter?.toLowerCase().split(/\s+/);
    if (!words) return items;
    return items.filter((item) => {
      const text = describe(item).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  /**
   * Fills a holder with a sorted table. A heading that had the focus keeps it.
   * @template T
   * @param {HTMLElement} holder
   * @param {Column<T>[]} columns
   * @param {T[]} items
   */
  tabulate(holder, columns, items) {
    const buttons = () => [...holder.querySelectorAll("button")];
    const focused = buttons().findIndex((each) => each === document.activeElement);
    const sort = (/** @type {string} */ sort) => drift({ ...this.#route, sort });
    fill(holder, items.length ? table(columns, items, this.#route.sort, sort) : noMatch());
    buttons()[focused]?.focus();
  }
}

export function noMatch() {
  return emptyState("Nothing matches the filter");
}
