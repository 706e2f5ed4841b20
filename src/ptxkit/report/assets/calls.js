// The call graph of a module, on the overview.

import { routeTo } from "./address.js";
import { loadPart } from "./data.js";
import { el, emptyState, fill, section, styled } from "./dom.js";
import { Graph } from "./graph.js";

/** @import { Module } from "./types.js" */

/** @param {Module[]} modules */
export function callGraph(modules) {
  const calling = modules.filter((module) => module.has_calls);
  if (!calling.length) return section("Calls", el("p", "faint", "No function here calls another."));
  const holder = el("div", "calls");
  const options = calling.map((module) => el("option", "", module.short_name));
  const choice = el("select", { "aria-label": "The module whose calls are shown" }, options);
  const draw = async () => {
    const module = calling[choice.selectedIndex];
    const { calls = "" } = await loadPart(module.rest);
    if (typeof calls === "string") return fill(holder, emptyState("No picture", calls));
    const graph = new Graph(calls, "Call graph", ({ link }) => {
      const unit = module.units.find((each) => each.name === link);
      return unit ? { route: routeTo(unit), findings: unit.findings } : null;
    });
    return styled(fill(holder, graph.element), "height", calls.height);
  };
  choice.addEventListener("change", draw);
  draw();
  return section("Calls", modules.length > 1 && choice, holder);
}
