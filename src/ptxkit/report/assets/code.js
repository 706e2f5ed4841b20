// The PTX of a unit, with its margin: register pressure, loops, source lines and findings.

import { accessBadge } from "./access.js";
import { drift, go } from "./address.js";
import { el, prose, styled } from "./dom.js";
import { Rows, movement } from "./rows.js";
import { Ruler } from "./ruler.js";
import { coloured, ptxTokens } from "./tokens.js";

/** @import { Listing, Remark, Selection } from "./listing.js" */
/** @import { Line } from "./types.js" */

export const SHADES = 8;
const MOST_LOOP_BARS = 5;

export class CodePane {
  #listing;
  /** @type {Selection} */
  #selection = { route: {}, sought: "" };
  /** @type {{line: Line, remark?: Remark}[]} */
  #items = [];
  #showsAll = false;
  #peak;
  #ruler;

  /** @param {Listing} listing */
  constructor(listing) {
    const { lines, loops } = listing.part;
    this.#listing = listing;
    this.#peak = listing.unit.figures?.peak_live_registers ?? 0;
    this.rows = new Rows("PTX", (at) => this.#draw(at));
    this.rows.onClick((at, target) => this.#click(at, target));
    this.#ruler = new Ruler(this.rows);
    this.element = el("div", "ptx pane-body", this.rows.element, this.#ruler.element);
    const deepest = loops.reduce((most, loop) => Math.max(most, loop.depth), 0);
    const repeats = lines.some((line) => line.depth);
    styled(this.element, "bars", Math.min(Math.max(deepest, Number(repeats)), MOST_LOOP_BARS));
    styled(this.element, "digits", `${lines.at(-1)?.number ?? 0}`.length);
    this.#layOut();
  }

  /** @param {boolean} isOn Whether to show `.loc`, blank lines and the like. */
  showAll(isOn) {
    const top = this.#items[this.rows.first]?.line.number ?? 0;
    this.#showsAll = isOn;
    this.#layOut();
    this.rows.scrollTo(this.#items.findIndex(({ line }) => line.number >= top));
    this.show(this.#selection, []);
  }

  /**
   * @param {Selection} selection
   * @param {number[]} matches The lines that the search, or the selected register, marks.
   */
  show(selection, matches) {
    const wasQuiet = this.#selection.line?.quiet;
    this.#selection = selection;
    if (wasQuiet || selection.line?.quiet) this.#layOut();
    const at = this.#items.findIndex(({ line }) => line === selection.line);
    if (at >= 0) this.rows.reveal(at);
    this.rows.redraw();
    const [marked, place] = [new Set(matches), selection.origin?.place ?? -1];
    this.#ruler.mark(
      this.#items.map(({ line, remark }) => {
        if (remark) return remark.finding.severity;
        if (marked.has(line.number)) return "match";
        if (this.#listing.originOf(line)?.place === place) return "linked";
        return line.depth ? "looping" : "";
      }),
    );
  }

  /** @param {string} key */
  press(key) {
    const steps = movement(key, this.rows);
    if (steps === undefined) return false;
    const lines = this.#items.filter((item) => !item.remark).map((item) => item.line);
    const from = this.#selection.line ?? this.#items[this.rows.first]?.line;
    const at = lines.indexOf(from) + (this.#selection.line || Math.abs(steps) > 1 ? steps : 0);
    const line = lines[Math.min(Math.max(at, 0), lines.length - 1)];
    if (line) drift(this.#listing.routeTo(this.#selection, line.number));
    return true;
  }

  #layOut() {
    this.#items = [];
    let columns = 0;
    for (const line of this.#listing.part.lines) {
      const remarks = this.#listing.remarksOn(line.number);
      const isHidden = line.quiet && !this.#showsAll && line !== this.#selection.line;
      if (isHidden && !remarks.length) continue;
      this.#items.push({ line }, ...remarks.map((remark) => ({ line, remark })));
      columns = Math.max(columns, line.text.length);
    }
    this.rows.resize(this.#items.length, columns);
  }

  /**
   * @param {number} at
   * @param {Element} target
   */
  #click(at, target) {
    const [listing, { line }] = [this.#listing, this.#items[at]];
    const token = target.closest("[data-column]");
    const step = listing.stepAt(line, Number(token?.getAttribute("data-column") ?? 0));
    const name = token?.matches(".named") ? wordOf(token.textContent) : undefined;
    const declared = step?.links?.find((each) => each.name === name);
    if (!declared) return go(listing.routeTo(this.#selection, line.number, step, name));
    drift(listing.routeTo(this.#selection, line.number, step)); // so that Back returns to the jump
    go(listing.routeToTarget(this.#selection, declared));
  }

  /** @param {number} at */
  #draw(at) {
    const { line, remark } = this.#items[at];
    if (remark) {
      const { severity, code, message } = remark.finding;
      const words = el(
        "span",
        { class: "words", title: remark.label ?? message },
        el("b", "", remark.label ? "↳" : code),
        " ",
        prose(remark.label ?? message),
      );
      return el(
        "div",
        `remark ${severity}`,
        this.#margin({ ...line, heads_loop: false }, false),
        words,
      );
    }
    const { accesses } = this.#listing.part;
    const badges = (line.steps ?? [])
      .flatMap((step) => step.accesses ?? [])
      .map((each) => accessBadge(accesses[each]));
    const text = coloured(line.text, ptxTokens(line), {
      sought: this.#selection.sought,
      decorate: (token, word, column) => this.#decorate(line, token, wordOf(word), column),
    });
    const row = el(
      "div",
      "",
      this.#margin(line, true),
      text,
      badges.length > 0 && el("span", "badges", badges),
    );
    const origin = this.#listing.originOf(line);
    row.classList.toggle("selected", line === this.#selection.line);
    if (origin) {
      row.dataset.place = `${origin.place}`;
      row.classList.toggle("linked", origin.place === this.#selection.origin?.place);
      if (origin.row !== null) styled(row, "shade", origin.place % SHADES).classList.add("shaded");
    }
    return row;
  }

  /**
   * @param {Line} line
   * @param {boolean} hasFigures
   */
  #margin({ number, live, depth = 0, heads_loop }, hasFigures) {
    const hasLive = hasFigures && live !== undefined;
    const pressure = el(
      "span",
      { class: "live", title: hasLive && `${live} virtual registers are live` },
      hasLive && live,
    );
    const bars = Array.from({ length: Math.min(depth, MOST_LOOP_BARS) }, (_, at) =>
      el("i", heads_loop && at === Math.min(depth, MOST_LOOP_BARS) - 1 ? "head" : ""),
    );
    return el(
      "span",
      "margin",
      el("span", "line-number", hasFigures && number),
      this.#peak > 0 && styled(pressure, "share", hasLive ? live / this.#peak : 0),
      el("span", { class: "loops", title: depth > 0 && `In a loop, at depth ${depth}` }, bars),
    );
  }

  /**
   * Marks what can be clicked, and each read and write of the selected register.
   * @param {Line} line
   * @param {HTMLElement} token
   * @param {string} word
   * @param {number} column
   */
  #decorate(line, token, word, column) {
    const step = this.#listing.stepAt(line, column);
    if (!step || token.matches(".t-comment")) return;
    token.dataset.column = `${column}`;
    const register = this.#listing.registerIn(step, word);
    if (token.matches(".t-opcode")) return;
    if (step.links?.some((each) => each.name === word)) token.classList.add("named", "jump");
    if (register !== undefined || token.matches(".t-special_register"))
      token.classList.add("named");
    if (register !== undefined && register === this.#selection.register) {
      token.classList.add(step.writes.includes(register) ? "written" : "read");
    }
  }
}

/**
 * `%tid` of `%tid.x`.
 * @param {string} token
 */
function wordOf(token) {
  return token.split(".")[0];
}
