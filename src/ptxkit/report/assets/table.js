// A table to sort, which shows its rows a page at a time.

import { button, el, fill, number } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template T
 * @typedef {object} Column
 * @property {string} key
 * @property {string} label
 * @property {string} [hint]
 * @property {boolean} [isNumber]
 * @property {(item: T) => string | number | null | undefined} [value] What it sorts by.
 * @property {(item: T) => Child | Child[]} cell
 */

const PAGE = 200;

/**
 * The first items, and a button for more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {number} [size]
 */
export function paged(list, items, draw, size = PAGE) {
  const footer = el("div", "more");
  let shown = 0;
  const extend = () => {
    list.append(...items.slice(shown, (shown += size)).map(draw));
    const label = `Show more: ${number(items.length - shown)} left`;
    fill(footer, shown < items.length && button(label, label, extend));
  };
  extend();
  return footer;
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 * @param {string} [sort] A column's key, after a `-` if the largest come first.
 * @param {(sort: string) => void} [onSort]
 */
export function table(columns, items, sort = "", onSort) {
  const chosen = columns.find((column) => column.key === sort.replace(/^-/, ""));
  const isFalling = sort.startsWith("-");
  const headings = columns.map((column) => {
    const order = column === chosen && (isFalling ? "descending" : "ascending");
    const fallsNext = column === chosen ? !isFalling : column.isNumber;
    const next = `${fallsNext ? "-" : ""}${column.key}`;
    const control = onSort && button(column.label, `Sort by ${column.label}`, () => onSort(next));
    if (control && column.hint) control.title = column.hint;
    const attributes = { scope: "col", class: column.isNumber && "number", "aria-sort": order };
    return el("th", attributes, control ?? column.label);
  });
  /** @param {T} item */
  const row = (item) =>
    el(
      "tr",
      "",
      columns.map((each) =>
        el("td", `${each.isNumber ? "number " : ""}c-${each.key}`, each.cell(item)),
      ),
    );
  const body = el("tbody");
  const footer = paged(body, chosen ? sorted(items, chosen, isFalling) : items, row);
  const whole = el("table", "", el("thead", "", el("tr", "", headings)), body);
  return el("div", "table", whole, footer);
}

/**
 * Items with no value come last, whichever way it goes.
 * @template T
 * @param {T[]} items
 * @param {Column<T>} column
 * @param {boolean} isFalling
 */
function sorted(items, column, isFalling) {
  const collator = new Intl.Collator("en", { numeric: true });
  return [...items].sort((first, second) => {
    const [a, b] = [column.value?.(first) ?? null, column.value?.(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = column.isNumber ? Number(a) - Number(b) : collator.compare(`${a}`, `${b}`);
    return isFalling ? -order : order;
  });
}
