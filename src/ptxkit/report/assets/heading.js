// The heading of a unit: its name, its neighbours, its figures and its views.

import { go, link, routeTo } from "./address.js";
import { button, el } from "./dom.js";
import { figureText, figuresOf, tensorShapes } from "./figures.js";

/** @import { Index, Route, Unit } from "./types.js" */

/**
 * The next or the previous function of the same build, going round.
 * @param {Index} index
 * @param {Unit} unit
 * @param {number} direction
 * @param {string | undefined} view
 */
export function goToNeighbour(index, unit, direction, view) {
  const modules = index.modules.filter((module) => module.is_old === unit.module.is_old);
  const units = modules.flatMap((m) => m.units).filter((u) => u.kind !== "module" || u === unit);
  const next = units.at((units.indexOf(unit) + direction) % units.length) ?? unit;
  go({ ...routeTo(next), view });
}

/**
 * @param {Index} index
 * @param {Unit} unit
 * @param {Route} route
 */
export function unitHeading(index, unit, route) {
  const { module, block } = unit;
  const shape = block?.shape.join(" × ").replace(/( × 1)+$/, "");
  const facts = [
    module.is_old && "the old build",
    unit.kind === "function" && "function",
    unit.variant,
    module.target,
    block && `blocks of ${shape}${block.is_assumed ? " (assumed)" : ""}`,
  ];
  const name = el(
    "div",
    "unit-name",
    el("h1", { title: unit.demangled }, unit.title, el("span", "faint", unit.arguments)),
    el(
      "p",
      "faint small",
      facts.filter(Boolean).join(" · "),
      unit !== module.rest && [" · ", link(routeTo(module.rest), module.short_name)],
    ),
  );
  const steps = el(
    "div",
    "controls",
    button("‹", "The previous kernel", () => goToNeighbour(index, unit, -1, route.view)),
    button("›", "The next kernel", () => goToNeighbour(index, unit, 1, route.view)),
  );
  /** @type {(label: string, hint: string, value: Node | string) => HTMLElement} */
  const figure = (label, hint, value) =>
    el("div", { title: hint }, el("dt", "", label), el("dd", "", value));
  const shown = figuresOf([unit]).filter(
    (each) => each.value(unit) || !["spills", "local"].includes(each.key),
  );
  const shapes = tensorShapes(unit);
  const numbers = el(
    "dl",
    "figures",
    shown.map((each) => figure(each.label, each.hint, figureText(each, unit))),
    shapes && figure("Tensor cores", "The shapes of its matrix products", shapes),
  );
  return el("div", "unit-heading", steps, name, numbers, viewTabs(unit, route));
}

/**
 * @param {Unit} unit
 * @param {Route} route
 */
function viewTabs(unit, { view = "", line }) {
  const views = [
    ["", "Code"],
    ...(unit.kind === "module" ? [] : [["flow", "Control flow"]]),
    ...(unit.pair ? [["diff", "Changes"]] : []),
  ];
  const tabs = views.map(([own, label]) => {
    const tab = link({ kernel: unit.key, view: own, line }, label);
    if (own === view) tab.ariaCurrent = "page";
    return tab;
  });
  return el("nav", { class: "tabs", "aria-label": "Views of this kernel" }, tabs);
}
