// The address holds all that is on show, so that Back works and a place can be passed on.

import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Route, Unit } from "./types.js" */

const SETTLING = 150; // ms; browsers refuse to rewrite the address as fast as a key repeats

/** @type {(route: Route) => void} */
let show = () => {};
/** @type {{timer: number, write: () => void} | null} */
let pending = null;

/** @param {Route} route */
export function href(route) {
  const entries = Object.entries(route).filter(([, value]) => value);
  return `#${new URLSearchParams(entries)}`;
}

/**
 * Calls `listener` with the present route, and then with each new one.
 * @param {(route: Route) => void} listener
 */
export function follow(listener) {
  const read = () => {
    clearTimeout(pending?.timer);
    pending = null;
    listener(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  };
  show = listener;
  addEventListener("hashchange", read);
  addEventListener("click", () => pending?.write(), { capture: true });
  read();
}

/**
 * Goes to a route, from which Back returns.
 * @param {Route} route
 */
export function go(route) {
  pending?.write();
  if (href(route) !== (location.hash || "#")) history.pushState(null, "", href(route));
  show(route);
}

/**
 * A small step, such as that of an arrow key, which Back does not undo.
 * @param {Route} route
 */
export function drift(route) {
  const write = () => {
    clearTimeout(pending?.timer);
    pending = null;
    history.replaceState(null, "", href(route));
  };
  clearTimeout(pending?.timer);
  pending = { timer: setTimeout(write, SETTLING), write };
  show(route);
}

/**
 * @param {Route} route
 * @param {(Child | Child[])[]} children
 */
export function link(route, ...children) {
  return el("a", { href: href(route) }, ...children);
}

/**
 * @param {Unit} unit
 * @param {number} [line]
 * @returns {Route}
 */
export function routeTo(unit, line) {
  return { kernel: unit.key, line: line?.toString() };
}
