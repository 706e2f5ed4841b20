// Two builds: what changed in each kernel's figures and findings.

import { routeTo } from "./address.js";
import { unitAt } from "./data.js";
import { el, emptyState, number, section } from "./dom.js";
import { figureText, figuresOf, findingBadges, tensorShapes, unitLabel } from "./figures.js";
import { Filter } from "./filter.js";
import { findingCard } from "./finding.js";
import { paged } from "./table.js";

/** @import { Figure } from "./figures.js" */
/** @import { Column } from "./table.js" */
/** @import { Comparison, Finding, Index, Pair, Screen, Unit } from "./types.js" */

const STATUSES = ["changed", "added", "removed", "same"];

/**
 * @typedef {object} Change A pair, with its records.
 * @property {Pair} pair
 * @property {Unit | null} before
 * @property {Unit | null} after
 * @property {Unit} unit The new one, if there is one.
 * @property {Finding[]} fresh
 * @property {Finding[]} gone
 */

/**
 * @param {Index} index
 * @param {Pair} pair
 * @returns {Change}
 */
export function changeOf(index, pair) {
  const [before, after] = [unitAt(index, pair.old), unitAt(index, pair.new)];
  const fresh = pair.new_findings.flatMap((at) => after?.module.findings[at] ?? []);
  const gone = pair.gone_findings.flatMap((at) => before?.module.findings[at] ?? []);
  return { pair, before, after, unit: /** @type {Unit} */ (after ?? before), fresh, gone };
}

/**
 * @param {Figure} figure
 * @param {Change} change
 */
function growth(figure, { before, after }) {
  const [old, now] = [before && figure.value(before), after && figure.value(after)];
  return typeof old === "number" && typeof now === "number" ? now - old : 0;
}

/**
 * A figure, and how it has moved.
 * @param {Figure} figure
 * @param {Change} change
 */
export function figureChange(figure, change) {
  const more = growth(figure, change);
  if (!more || !change.before) return [el("span", "faint", figureText(figure, change.unit))];
  const tone = more > 0 === Boolean(figure.moreIsBetter) ? "good" : "bad";
  return [
    el("span", "faint", figureText(figure, change.before), " → "),
    figureText(figure, change.unit),
    el("span", `delta ${tone}`, `${more > 0 ? "+" : "−"}${number(Math.abs(more))}`),
  ];
}

/** @type {[string, (unit: Unit) => string | null][]} What is compared, but is no number. */
const FACTS = [
  ["Target", (unit) => unit.module.target],
  ["Tensor cores", tensorShapes],
];

/**
 * The facts that differ in at least one of some changes.
 * @param {Change[]} changes
 * @returns {Column<Change>[]}
 */
export function factColumns(changes) {
  return FACTS.flatMap(([label, fact]) => {
    /** @param {Change} change */
    const former = ({ before, unit }) =>
      before && fact(before) !== fact(unit) && (fact(before) ?? "none");
    /** @param {Change} change */
    const cell = (change) => [
      former(change) && el("span", "faint", former(change), " → "),
      fact(change.unit) ?? "none",
    ];
    return changes.some(former)
      ? { key: label.toLowerCase().split(" ")[0], label, value: ({ unit }) => fact(unit), cell }
      : [];
  });
}

/** @param {Change} change */
export function findingChanges({ fresh, gone }) {
  const mended = findingBadges(gone, "gone: ");
  for (const badge of mended) badge.className = "badge good";
  return [...findingBadges(fresh, "new: "), ...mended];
}

/** @param {Unit} before */
function formerName({ kind, title, arguments: rest, demangled }) {
  const was = el("span", { class: "unit-link faint", title: demangled }, "was ", title, rest);
  return kind !== "module" && el("div", "named-unit former", was);
}

/** @param {Pair} pair */
export function lineCounts({ added, removed }) {
  return [
    added > 0 && el("span", "good", `+${number(added)}`),
    " ",
    removed > 0 && el("span", "bad", `−${number(removed)}`),
  ];
}

/**
 * @param {Index} index
 * @param {Comparison} comparison
 * @returns {Screen}
 */
export function changesScreen(index, { old_title, pairs }) {
  const every = pairs.map((pair) => changeOf(index, pair));
  const changes = STATUSES.slice(0, -1).flatMap((status) =>
    every.filter(({ pair }) => pair.status === status),
  );
  const functions = every.filter(({ unit }) => unit.kind !== "module");
  const totals = STATUSES.flatMap((status) => {
    const count = functions.filter(({ pair }) => pair.status === status).length;
    return count ? `${number(count)} ${status === "same" ? "unchanged" : status}` : [];
  });
  const columns = changeColumns(changes, index.modules.length > 2);
  const filter = new Filter("Filter by name or status");
  const same = "The builds differ in nothing but local names, layout, comments and debug data.";
  const holder = el("div", "", emptyState("Nothing changed", same));
  /** @type {(title: string, findings: Finding[]) => HTMLElement | false} */
  const cards = (title, findings) => {
    const list = el("div", "cards");
    const more = paged(list, findings, (each) => findingCard(index, each, true), 20);
    return findings.length > 0 && section(title, list, more);
  };
  const heading = el(
    "div",
    "",
    el("h1", "", `${old_title} → ${index.title}`),
    el("p", "faint", totals.join(" · ")),
  );
  return {
    element: el(
      "div",
      "page",
      el("div", "page-head", heading, changes.length > 0 && filter.element),
      holder,
      cards(
        "New findings",
        every.flatMap((each) => each.fresh),
      ),
      cards(
        "Findings that are gone",
        every.flatMap((each) => each.gone),
      ),
    ),
    title: "Changes",
    press: filter.press,
    update(route) {
      filter.follow(route);
      const shown = filter.select(changes, ({ unit, pair }) => [
        unit.demangled,
        unit.variant,
        unit.module.name,
        pair.status,
      ]);
      if (changes.length) filter.tabulate(holder, columns, shown);
    },
  };
}

/**
 * @param {Change[]} changes
 * @param {boolean} withModule
 * @returns {Column<Change>[]}
 */
function changeColumns(changes, withModule) {
  /** @type {Column<Change>[]} */
  const figures = figuresOf(changes.map((each) => each.unit)).map((figure) => ({
    ...figure,
    isNumber: true,
    value: (change) => growth(figure, change),
    cell: (change) => figureChange(figure, change),
  }));
  return [
    {
      key: "name",
      label: "Kernel",
      value: ({ unit }) => unit.title,
      cell: ({ unit, before }) => [
        ...unitLabel(unit, withModule, { ...routeTo(unit), view: "diff" }),
        before && before.name !== unit.name && formerName(before),
      ],
    },
    {
      key: "status",
      label: "Status",
      value: ({ pair }) => pair.status,
      cell: ({ pair }) => pair.status,
    },
    {
      key: "lines",
      label: "Lines",
      isNumber: true,
      value: ({ pair }) => pair.added + pair.removed,
      cell: ({ pair }) => lineCounts(pair),
    },
    ...figures,
    ...factColumns(changes),
    {
      key: "findings",
      label: "Findings",
      isNumber: true,
      value: (each) => each.fresh.length - each.gone.length,
      cell: findingChanges,
    },
  ];
}
