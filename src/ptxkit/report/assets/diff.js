// One kernel of two builds, side by side.

import { drift, go, routeTo } from "./address.js";
import { changeOf, factColumns, figureChange, findingChanges, lineCounts } from "./changes.js";
import { loadPart, unpack } from "./data.js";
import { button, counted, el, fileName, fill, styled } from "./dom.js";
import { figuresOf } from "./figures.js";
import { goToNeighbour, unitHeading } from "./heading.js";
import { Rows, movement, nextAmong } from "./rows.js";
import { Ruler } from "./ruler.js";
import { colouredPtx } from "./tokens.js";

/** @import { DiffRow, Index, Pair, Screen, Unit } from "./types.js" */

/** @typedef {{number: number, text: string, source?: string}} Piece A line of a statement. */

const CONTEXT = 3;

/**
 * @param {Index} index
 * @param {Unit} unit
 * @param {Pair} pair
 * @returns {Promise<Screen>}
 */
export async function diffScreen(index, unit, pair) {
  const change = changeOf(index, pair);
  const sides = [change.before, change.after];
  const statements = await Promise.all(sides.map(statementsOf));
  /** @type {DiffRow[]} */
  const every = await unpack(pair.part);
  const own = unit === change.after ? 1 : 0;
  const isShown = every.map((_, at) =>
    every.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).some((row) => row[2] !== "same"),
  );
  /**
   * A fold stands for the rows that it hides. A statement that differs has a `piece` a line.
   * @type {{at: number, hidden: number, piece: number}[]}
   */
  let items = [];
  let selected = -1;

  /** @type {(at: number, side: number) => Piece[]} */
  const piecesOf = (at, side) => statements[side].get(Number(every[at][side])) ?? [];

  const rows = new Rows("Differences", (item) => {
    const { at, hidden, piece } = items[item];
    if (hidden) return el("div", "fold", `⋯ ${counted(hidden, "unchanged line")}`);
    const halves = [0, 1].map((side) => {
      const pieces = piecesOf(at, side);
      if (!pieces[piece]) return el("div", "half absent");
      if (every[at][2] !== "same") return half(pieces[piece], side);
      return half({ number: pieces[0].number, text: pieces.map((each) => each.text).join(" ") });
    });
    return el("div", at === selected ? "selected" : "", halves);
  });
  rows.element.addEventListener("scroll", () => {
    styled(rows.element, "shift", rows.element.scrollLeft);
  });
  const ruler = new Ruler(rows);
  const layOut = () => {
    items = [];
    let columns = 0;
    // A fold of one row would save nothing.
    isShown.forEach((_, at) => (isShown[at] ||= isShown[at - 1] && isShown[at + 1]));
    every.forEach((_, at) => {
      const last = items.at(-1);
      if (!isShown[at] && last?.hidden) return last.hidden++;
      const both = isShown[at] ? [piecesOf(at, 0), piecesOf(at, 1)] : [];
      const height = every[at][2] === "same" ? 1 : Math.max(1, ...both.map((e) => e.length));
      for (let piece = 0; piece < height; piece++)
        items.push({ at, hidden: Number(!isShown[at]), piece });
      for (const { text } of both.flat()) columns = Math.max(columns, text.length);
    });
    rows.resize(items.length, columns);
    ruler.mark(items.map(({ at }) => (every[at][2] === "same" ? "" : every[at][2])));
  };
  /** @param {number | undefined} item */
  const choose = (item) => {
    if (item === undefined || !items[item]) return;
    selected = items[item].at;
    drift({ ...routeTo(unit, every[selected][own] ?? undefined), view: "diff" });
  };
  /** @type {(item: number, side: number) => void} */
  const open = (item, side) => {
    const { at, hidden } = items[item];
    const [target, line] = [sides[side], every[at][side]];
    if (hidden) {
      isShown.fill(true, at, at + hidden);
      layOut();
    } else if (target && typeof line === "number") {
      choose(item);
      go(routeTo(target, line));
    }
  };
  const current = () => items.findIndex(({ at }) => at === selected);
  /** @param {number} direction */
  const nextChange = (direction) => {
    const differs = (/** @type {number} */ at) => (every[at]?.[2] ?? "same") !== "same";
    const starts = items.flatMap(({ at, piece }, item) =>
      !piece && differs(at) && !differs(at - 1) ? item : [],
    );
    choose(nextAmong(starts, current(), direction));
  };
  rows.onClick((item, target) =>
    open(item, Number(target.closest(".half")?.matches(":last-child"))),
  );
  layOut();

  const moved = figuresOf([change.unit]).map((figure) =>
    el("div", "", el("dt", "", figure.label), el("dd", "", figureChange(figure, change))),
  );
  for (const { label, cell } of factColumns([change])) {
    moved.push(el("div", "", el("dt", "", label), el("dd", "", cell(change))));
  }
  const arrows = el(
    "div",
    "controls",
    button("↑", "The previous change", () => nextChange(-1)),
    button("↓", "The next change", () => nextChange(1)),
  );
  const status = pair.status === "same" ? "The code is the same" : lineCounts(pair);
  const names = sides.map((side, at) =>
    el("h2", { title: side?.demangled }, ["Old: ", "New: "][at], side ? placeOf(side) : "none"),
  );
  const heading = el("div");
  const digits = every.reduce((most, [old, now]) => Math.max(most, old ?? 0, now ?? 0), 0);
  return {
    element: el(
      "div",
      "unit comparing",
      heading,
      el(
        "div",
        "moved",
        el("dl", "figures", moved),
        el("div", "", findingChanges(change)),
        el("span", "counts", status),
        arrows,
      ),
      el("div", "pane-head halves", names),
      styled(
        el("div", "diff pane-body", rows.element, ruler.element),
        "digits",
        `${digits}`.length,
      ),
    ),
    title: `Changes in ${unit.title}`,
    update(route) {
      fill(heading, unitHeading(index, unit, route));
      if (route.line) selected = every.findIndex((row) => row[own] === Number(route.line));
      if (selected >= 0 && !isShown[selected] && current() < 0) {
        isShown[selected] = true;
        layOut();
      }
      if (selected >= 0) rows.reveal(current());
      rows.redraw();
      if (document.activeElement === document.body) rows.element.focus({ preventScroll: true });
    },
    press(key) {
      const steps = movement(key, rows);
      const last = items.map(({ at }) => at).lastIndexOf(selected);
      const from = steps && steps > 0 ? last : current();
      if (steps !== undefined) choose(Math.min(Math.max(from + steps, 0), items.length - 1));
      else if (key === "n" || key === "N") nextChange(key === "n" ? 1 : -1);
      else if (key === "]" || key === "[") goToNeighbour(index, unit, key === "]" ? 1 : -1, "diff");
      else if (key === "Enter" && document.activeElement === rows.element && selected >= 0)
        open(current(), Number(every[selected][1] !== null));
      else return false;
      return true;
    },
  };
}

/**
 * @param {Piece} piece
 * @param {number} [side] Given if it differs from the other side.
 */
function half({ number, text, source }, side = -1) {
  return el(
    "div",
    { class: `half ${["removed", "added"][side] ?? ""}`, title: text },
    el("span", "line-number", number),
    el("span", "sign", "−+"[side]),
    colouredPtx(text),
    source && el("span", "aside", source),
  );
}

/** @param {Unit} unit */
function placeOf({ title, arguments: rest = "", variant, module }) {
  return [variant ?? module.name, el("span", "faint", ` · ${title}${rest}`)];
}

/**
 * The lines of each statement, by the number of its first.
 * @param {Unit | null} unit
 */
async function statementsOf(unit) {
  /** @type {Map<number, Piece[]>} */
  const statements = new Map();
  const part = unit && (await loadPart(unit));
  for (const { number, text, continues = 0, origin = -1 } of part?.lines ?? []) {
    const from = part?.origins[origin];
    const source = from && `${fileName(from.path)}:${from.line}`;
    const piece = { number, text: text.trim().replace(/\s+/g, " "), source };
    statements.set(number, [piece]);
    statements.get(continues)?.push(piece);
  }
  return statements;
}
