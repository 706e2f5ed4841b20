// One kernel of two builds, side by side.

import { drift, go, routeTo } from "./address.js";
import { changeOf, figureChange, findingChanges, lineCounts } from "./changes.js";
import { loadPart, unpack } from "./data.js";
import { button, counted, el, fill, styled } from "./dom.js";
import { figuresOf } from "./figures.js";
import { goToNeighbour, unitHeading } from "./heading.js";
import { Rows, movement, nextAmong } from "./rows.js";
import { Ruler } from "./ruler.js";
import { colouredPtx } from "./tokens.js";

/** @import { DiffRow, Index, Pair, Screen, Unit } from "./types.js" */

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
  const texts = await Promise.all(sides.map(statementsOf));
  /** @type {DiffRow[]} */
  const every = await unpack(pair.part);
  const own = unit === change.after ? 1 : 0;
  const isShown = every.map((_, at) =>
    every.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).some((row) => row[2] !== "same"),
  );
  /** @type {{at: number, hidden: number}[]} A fold stands for the rows that it hides. */
  let items = [];
  let selected = -1;

  const rows = new Rows("Differences", (item) => {
    const { at, hidden } = items[item];
    if (hidden) return el("div", "fold", `⋯ ${counted(hidden, "unchanged line")}`);
    const [old, now, status] = every[at];
    const halves = [old, now].map((line, side) => {
      const sign = status === "same" || line === null ? "" : "−+"[side];
      const tone = line === null ? "absent" : sign && ["removed", "added"][side];
      const text = line === null ? "" : texts[side](line);
      return el(
        "div",
        { class: `half ${tone}`, title: text },
        el("span", "line-number", line),
        el("span", "sign", sign),
        colouredPtx(text),
      );
    });
    return el("div", at === selected ? "selected" : "", halves);
  });
  const ruler = new Ruler(rows);
  const layOut = () => {
    items = [];
    // A fold of one row would save nothing.
    isShown.forEach((_, at) => (isShown[at] ||= isShown[at - 1] && isShown[at + 1]));
    every.forEach((_, at) => {
      const last = items.at(-1);
      if (!isShown[at] && last?.hidden) last.hidden++;
      else items.push({ at, hidden: Number(!isShown[at]) });
    });
    rows.resize(items.length, 0);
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
    const starts = items.flatMap(({ at }, item) => (differs(at) && !differs(at - 1) ? item : []));
    choose(nextAmong(starts, current(), direction));
  };
  rows.onClick((item, target) =>
    open(item, Number(target.closest(".half")?.matches(":last-child"))),
  );
  layOut();

  const moved = figuresOf([change.unit]).map((figure) =>
    el("div", "", el("dt", "", figure.label), el("dd", "", figureChange(figure, change))),
  );
  const arrows = el(
    "div",
    "controls",
    button("↑", "The previous change", () => nextChange(-1)),
    button("↓", "The next change", () => nextChange(1)),
  );
  const status = pair.status === "same" ? "The code is the same" : lineCounts(pair);
  const names = sides.map((side, at) =>
    el("h2", "", ["Old: ", "New: "][at], side ? `${side.title} in ${side.module.name}` : "none"),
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
      if (steps !== undefined) choose(Math.min(Math.max(current() + steps, 0), items.length - 1));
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
 * Gives the text of the statement on a line, with the lines that it goes on over.
 * @param {Unit | null} unit
 */
async function statementsOf(unit) {
  /** @type {Map<number, string>} */
  const texts = new Map();
  for (const { number, text, continues } of unit ? (await loadPart(unit)).lines : []) {
    texts.set(number, text.trim());
    if (continues) texts.set(continues, `${texts.get(continues)} ${text.trim()}`);
  }
  return (/** @type {number} */ line) => texts.get(line) ?? "";
}
