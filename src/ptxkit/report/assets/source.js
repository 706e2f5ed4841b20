// The user's source, with how many instructions each line became.

import { drift, go } from "./address.js";
import { SHADES } from "./code.js";
import { counted, el, number, styled } from "./dom.js";
import { mostTelling } from "./listing.js";
import { Rows, movement, nextAmong } from "./rows.js";
import { coloured } from "./tokens.js";

/** @import { Listing, Selection } from "./listing.js" */
/** @import { Route } from "./types.js" */

export class SourcePane {
  #listing;
  /** @type {Selection} */
  #selection = { route: {}, sought: "" };
  /** @type {Map<number, number>} The place of each row that has code. */
  #places = new Map();
  /** @type {Map<number, string>} The severity of each row that has a finding. */
  #severities = new Map();
  #most;

  /** @param {Listing} listing */
  constructor(listing) {
    const { source, origins } = listing.part;
    this.#listing = listing;
    for (const { row, place } of origins) if (row !== null) this.#places.set(row, place);
    for (const [line, [{ severity }]] of listing.faults) {
      this.#severities.set(listing.originOf(listing.line(line))?.row ?? -1, severity);
    }
    this.#most = source.reduce((most, row) => Math.max(most, row.instructions ?? 0), 1);
    this.rows = new Rows("Source", (at) => this.#draw(at));
    this.rows.onClick((at) => this.#choose(at, go));
    this.rows.element.addEventListener("keydown", (event) => {
      if (!event.altKey && this.#press(event.key)) event.preventDefault();
    });
    this.element = el("div", "source pane-body", this.rows.element);
    const highest = source.reduce((most, row) => Math.max(most, row.number ?? 0), 0);
    styled(this.element, "digits", `${highest}`.length);
    this.rows.resize(
      source.length,
      source.reduce((most, row) => Math.max(most, row.text.length), 0),
    );
  }

  /** @param {Selection} selection */
  show(selection) {
    this.#selection = selection;
    if (typeof selection.origin?.row === "number") this.rows.reveal(selection.origin.row);
    this.rows.redraw();
  }

  /**
   * Selects a row's PTX. Choosing the row again goes on to its next instruction.
   * @param {number} at
   * @param {(route: Route) => void} navigate
   */
  #choose(at, navigate) {
    const [place, { origin, line }] = [this.#places.get(at), this.#selection];
    if (place === undefined) return;
    const lines = this.#listing.linesFrom(place);
    const next = nextAmong(
      lines.map((each) => each.number),
      line?.number ?? 0,
      1,
    );
    const chosen = origin?.place === place ? next : mostTelling(this.#listing, lines);
    if (chosen) navigate(this.#listing.routeTo(this.#selection, chosen));
  }

  /** @param {string} key */
  #press(key) {
    const rows = [...this.#places.keys()].sort((a, b) => a - b);
    const from = rows.indexOf(this.#selection.origin?.row ?? -1);
    const steps = key === "Enter" ? 0 : movement(key, this.rows);
    if (steps === undefined) return false;
    this.#choose(rows[Math.min(Math.max(from + steps, 0), rows.length - 1)], drift);
    return true;
  }

  /** @param {number} at */
  #draw(at) {
    const { kind, text, tokens = [], instructions = 0, ...row } = this.#listing.part.source[at];
    if (kind !== "line") {
      const doubt = row.has_changed && el("b", "bad", " may have changed since it was compiled");
      return el(
        "div",
        kind,
        el("span", { class: "words", title: text }, kind === "gap" ? "⋯" : text, doubt),
      );
    }
    const title =
      instructions > 0 && `${counted(instructions, "instruction")}, with what is inlined here`;
    const count = el("span", { class: "live", title }, instructions > 0 && number(instructions));
    const severity = this.#severities.get(at);
    const margin = el(
      "span",
      "margin",
      el("span", "line-number", row.number),
      styled(count, "share", instructions / this.#most),
      el("span", { class: `flag ${severity ?? ""}`, title: severity && "This line has a finding" }),
    );
    const drawn = el("div", "", margin, coloured(text, tokens, { sought: this.#selection.sought }));
    const place = this.#places.get(at);
    if (place !== undefined) {
      drawn.dataset.place = `${place}`;
      drawn.classList.toggle("selected", place === this.#selection.origin?.place);
      styled(drawn, "shade", place % SHADES).classList.add("shaded");
    }
    return drawn;
  }
}
