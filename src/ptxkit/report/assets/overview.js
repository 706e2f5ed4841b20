// The first screen: all kernels in a table, the call graph, and the modules.

import { link, routeTo } from "./address.js";
import { callGraph } from "./calls.js";
import { presentModules } from "./data.js";
import { counted, el, emptyState, prose, section, styled } from "./dom.js";
import { figureText, figuresOf, findingBadges, tensorShapes, unitLabel } from "./figures.js";
import { Filter } from "./filter.js";
import { table } from "./table.js";

/** @import { Column } from "./table.js" */
/** @import { Index, Module, Screen, Unit } from "./types.js" */

const MOST_NOTICES = 3;

/**
 * @param {Index} index
 * @returns {Screen}
 */
export function overview(index) {
  const modules = presentModules(index);
  const every = modules.flatMap((module) => module.units);
  const [kernels, functions] = ["kernel", "function"].map((k) => every.filter((u) => u.kind === k));
  const units = [...kernels, ...functions];
  const filter = new Filter("Filter by name, target or finding");
  const lists = [kernels, functions].map((own, at) => ({
    own,
    columns: unitColumns(["Kernel", "Function"][at], own, modules.length > 1),
    holder: el("div", "", emptyState("There is no kernel here")),
  }));

  const totals = [
    counted(kernels.length, "kernel"),
    functions.length && counted(functions.length, "function"),
    counted(sum(units.map((unit) => unit.figures?.instructions ?? 0)), "instruction"),
    counted(sum(modules.map((module) => module.findings.length)), "finding"),
  ];
  const lines = sum(index.sources.embedded.map((each) => each.lines));
  const held = link({ view: "about" }, `this page holds ${counted(lines, "line")} of source`);
  const heading = el(
    "div",
    "",
    el("h1", "", index.title),
    el("p", "faint", totals.filter(Boolean).join(" · "), lines > 0 && [" · ", held]),
  );
  const element = el(
    "div",
    "page",
    el("div", "page-head", heading, units.length > 0 && filter.element),
    errorBanner(modules),
    lists[0].holder,
    caveats(index.notices),
    callGraph(modules),
    functions.length > 0 && section("Functions", lists[1].holder),
    section("Modules", table(MODULE_COLUMNS, modules)),
  );
  return {
    element,
    title: index.title,
    press: filter.press,
    update(route) {
      filter.follow(route);
      for (const { own, columns, holder } of lists) {
        if (own.length) filter.tabulate(holder, columns, filter.select(own, describe));
      }
    },
  };
}

/** @param {Unit} unit */
function describe({ name, demangled, variant, module, figures, findings }) {
  const shapes = figures?.tensor_shapes ?? [];
  const codes = findings.map((each) => each.code);
  return [name, demangled, variant, module.name, module.target, ...shapes, ...codes];
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * @param {string} label
 * @param {Unit[]} units
 * @param {boolean} withModule
 * @returns {Column<Unit>[]}
 */
function unitColumns(label, units, withModule) {
  const most = units.reduce((top, unit) => Math.max(top, unit.figures?.instructions ?? 0), 1);
  /** @type {Column<Unit>[]} */
  const figures = figuresOf(units).map((figure) => ({
    ...figure,
    isNumber: true,
    cell: (unit) => [
      figureText(figure, unit),
      figure.key === "instructions" &&
        styled(el("i", "share"), "share", (figure.value(unit) ?? 0) / most),
    ],
  }));
  /** @type {Column<Unit>[]} */
  const columns = [
    { key: "name", label, value: (u) => u.title, cell: (u) => unitLabel(u, withModule) },
    { key: "target", label: "Target", value: (u) => u.module.target, cell: (u) => u.module.target },
    ...figures,
    {
      key: "tensor",
      label: "Tensor cores",
      value: tensorShapes,
      cell: (u) => tensorShapes(u) ?? el("span", "faint", "–"),
    },
    {
      key: "findings",
      label: "Findings",
      isNumber: true,
      value: (unit) => unit.findings.length,
      cell: findingsOf,
    },
  ];
  return columns.filter(({ key }) => key !== "tensor" || units.some(tensorShapes));
}

/** @param {Unit} unit */
function findingsOf({ findings }) {
  return findings.length ? findingBadges(findings) : el("span", "faint", "none");
}

/** @type {Column<Module>[]} */
const MODULE_COLUMNS = [
  { key: "name", label: "Module", cell: (m) => link(routeTo(m.rest), m.short_name) },
  { key: "version", label: "PTX", cell: (module) => module.version },
  { key: "target", label: "Target", cell: (module) => module.target },
  { key: "producer", label: "Made by", cell: (module) => module.producer },
  {
    key: "findings",
    label: "Findings outside functions",
    cell: (module) => findingsOf(module.rest),
  },
];

/** @param {Module[]} modules */
function errorBanner(modules) {
  const errors = modules.flatMap((m) => m.findings.filter((each) => each.severity === "error"));
  const broken = new Set(errors.map((each) => each.module));
  if (!errors.length) return null;
  const subject = broken.size > 1 ? `${broken.size} modules have` : `${errors[0].module.name} has`;
  const shown = link({ view: "findings", filter: "error" }, counted(errors.length, "error"));
  return el("p", "banner error", `${subject} `, shown, ". A function with an error is not linted.");
}

/**
 * What the page cannot vouch for.
 * @param {string[]} notices
 */
function caveats(notices) {
  const rest = notices.length - MOST_NOTICES;
  const items = notices.slice(0, MOST_NOTICES).map((each) => el("li", "", prose(each)));
  const more = rest > 0 && el("li", "", link({ view: "about" }, `and ${rest} more`));
  return items.length > 0 && el("ul", "caveats", items, more);
}
