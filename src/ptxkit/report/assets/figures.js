// A function's figures, as the overview, its own heading and a comparison show them.

import { href, link, routeTo } from "./address.js";
import { counted, el, number } from "./dom.js";

/** @import { Finding, Route, Unit } from "./types.js" */

/**
 * @typedef {object} Figure
 * @property {string} key
 * @property {string} label
 * @property {string} hint
 * @property {(unit: Unit) => number | null | undefined} value
 * @property {string} [suffix]
 * @property {boolean} [moreIsBetter]
 * @property {(unit: Unit) => string} [detail]
 * @property {(unit: Unit) => string} [spell]
 */

/** @type {Figure[]} */
const FIGURES = [
  {
    key: "instructions",
    label: "Instructions",
    hint: "PTX instructions in its text, without those of callees",
    value: (unit) => unit.figures?.instructions,
  },
  {
    key: "loops",
    label: "In loops",
    hint: "Instructions that can run more than once",
    value: (unit) => unit.figures?.in_loops,
  },
  {
    key: "live",
    label: "Peak live",
    hint: "The most virtual registers that are live at once",
    value: (unit) => unit.figures?.peak_live_registers,
  },
  {
    key: "registers",
    label: "Registers",
    hint: "Real registers for each thread, from ptxas",
    value: (unit) => unit.resources?.registers,
    detail: (unit) => `On ${unit.resources?.gpu}`,
  },
  {
    key: "spills",
    label: "Spills",
    hint: "Bytes that ptxas stores to local memory for want of registers",
    value: (unit) => unit.resources?.spill_stores,
    suffix: " B",
    detail: (unit) => `And ${counted(unit.resources?.spill_loads ?? 0, "byte")} loaded`,
  },
  {
    key: "occupancy",
    label: "Occupancy",
    hint: "The share of a multiprocessor's warps that can be resident",
    value: occupancy,
    suffix: "%",
    moreIsBetter: true,
    detail: occupancyInWords,
    spell: (unit) => (lacksDynamicSize(unit) ? `≤${occupancy(unit)}%` : ""),
  },
  {
    key: "shared",
    label: "Shared",
    hint: "Bytes of shared memory for each block, with the dynamic part where that is known",
    value: (unit) => unit.figures && unit.figures.shared + (unit.dynamic_shared ?? 0),
    suffix: " B",
    spell: (unit) => {
      const bytes = unit.figures?.shared;
      return lacksDynamicSize(unit) ? `${bytes ? `${number(bytes)} B + ` : ""}dynamic` : "";
    },
  },
  {
    key: "local",
    label: "Local",
    hint: "Bytes of local memory that it declares for each thread",
    value: (unit) => unit.figures?.local,
    suffix: " B",
  },
];

/** @param {Unit} unit */
function lacksDynamicSize(unit) {
  return unit.figures?.has_dynamic_shared && typeof unit.dynamic_shared !== "number";
}

/** @param {Unit} unit */
function occupancy({ resources }) {
  return resources?.occupancy && Math.round(100 * resources.occupancy);
}

/** @param {Unit} unit */
function occupancyInWords(unit) {
  const { blocks_per_sm, threads, limited_by = [], gpu } = unit.resources ?? {};
  const blocks = `${counted(blocks_per_sm ?? 0, "block")} of ${counted(threads ?? 0, "thread")}`;
  const open = lacksDynamicSize(unit) ? ". Dynamic shared memory is not counted" : "";
  return `${blocks} on a multiprocessor of ${gpu}, limited by ${limited_by.join(" and ")}${open}`;
}

/**
 * @param {Figure} figure
 * @param {Unit} unit
 */
export function figureText(figure, unit) {
  const value = figure.value(unit) ?? null;
  if (value === null) return el("span", "faint", "–");
  const spelled = figure.spell?.(unit);
  const tone = !value && !spelled ? "faint" : figure.key === "spills" && "bad";
  const text = spelled || (value ? `${number(value)}${figure.suffix ?? ""}` : "0");
  return el("span", { class: tone, title: figure.detail?.(unit) }, text);
}

/** @param {Unit} unit */
export function tensorShapes({ figures }) {
  return figures?.tensor_shapes.join(", ") || null;
}

/**
 * The figures that at least one of some units has.
 * @param {Unit[]} units
 */
export function figuresOf(units) {
  return FIGURES.filter((figure) => units.some((unit) => typeof figure.value(unit) === "number"));
}

/**
 * A link to a unit, with what tells it from others of its name.
 * @param {Unit} unit
 * @param {boolean} withModule
 * @param {Route} [route]
 */
export function unitLabel(unit, withModule, route = routeTo(unit)) {
  const kind = unit.kind === "module" && "declarations";
  const origin = [unit.variant, withModule && unit.kind !== "module" && unit.module.short_name];
  return [
    el("div", "named-unit", unitLink(unit, route), kind && el("span", "tag", kind)),
    origin.some(Boolean) && el("div", "faint small", origin.filter(Boolean).join(" · ")),
  ];
}

/**
 * Its arguments are cut to the room that there is.
 * @param {Unit} unit
 * @param {Route} [route]
 */
export function unitLink(unit, route = routeTo(unit)) {
  const attributes = { class: "unit-link", href: href(route), title: unit.demangled };
  return el("a", attributes, unit.title, el("span", "faint", unit.arguments));
}

/**
 * A badge for each code among some findings, which leads to the first with that code.
 * @param {Finding[]} findings
 */
export function findingBadges(findings, prefix = "") {
  return [...new Set(findings.map((each) => each.code))].map((code) => {
    const own = findings.filter((each) => each.code === code);
    const badge = link(routeOfFinding(own[0]), prefix, code, own.length > 1 && ` ×${own.length}`);
    badge.className = `badge ${own[0].severity}`;
    return badge;
  });
}

/** @param {Finding} finding */
export function routeOfFinding({ module, place, owner }) {
  return routeTo(module.units[place?.unit ?? owner], place?.line);
}
