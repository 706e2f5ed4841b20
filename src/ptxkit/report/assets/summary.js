// What the inspector shows while no line is selected: ways into the unit.

import { accessBadge } from "./access.js";
import { link } from "./address.js";
import { counted, el, fileName, prose, section, styled } from "./dom.js";
import { unitLink } from "./figures.js";
import { findingLine } from "./finding.js";
import { paged } from "./table.js";

/** @import { Listing, Selection } from "./listing.js" */
/** @import { Access, Index, Line, Unit } from "./types.js" */

const PAGE = 12;

/**
 * @param {Index} index
 * @param {Listing} listing
 * @param {Selection} selection
 */
export function unitSummary(index, listing, selection) {
  const { unit, part } = listing;
  const placed = [...listing.remarks.values()].flat().map((each) => each.finding);
  const findings = [...new Set([...unit.findings, ...placed])];
  const callees = unit.module.units.filter((each) => unit.callees.includes(each.name));
  const callers = unit.module.units.filter((each) => each.callees.includes(unit.name));
  /** @param {Unit} each */
  const unitItem = (each) => el("li", "", unitLink(each));
  return [
    el("p", "faint", prose(introduction(index, listing))),
    findings.length
      ? listed("Findings", findings, findingLine)
      : section("Findings", el("p", "faint", "None.")),
    listed("Memory accesses", accessGroups(listing), ({ access, lines }) => {
      const words = lines[0].text.replace(/^\s*(@\S+\s+)?/, "").split(/\s/)[0];
      const count = lines.length > 1 && el("span", "faint", ` ×${lines.length}`);
      const route = listing.routeTo(selection, lines[0].number);
      return el(
        "li",
        "",
        link(
          route,
          accessBadge(access),
          " ",
          el("code", "", words),
          count,
          placeOf(listing.originOf(lines[0]), lines[0].number),
        ),
      );
    }),
    listed("Loops", part.loops, ({ line, depth, instructions, source }) => {
      const item = link(
        listing.routeTo(selection, line),
        counted(instructions, "instruction"),
        placeOf(source, line),
      );
      return styled(el("li", "nested", item), "depth", Math.min(depth - 1, 8));
    }),
    listed("Calls", callees, unitItem),
    listed("Called by", callers, unitItem),
    unit.demangled !== unit.title && section("Full name", el("code", "wrapped", unit.demangled)),
  ];
}

/**
 * @param {Index} index
 * @param {Listing} listing
 */
function introduction({ sources }, { unit, part }) {
  if (unit.kind === "module") return "All of the module but its functions and its debug data.";
  const hint = "Click a line, a register or a label.";
  if (part.source.length) return hint;
  if (!part.origins.length)
    return `${hint} There is no source: compile with \`-lineinfo\` for that.`;
  if (!sources.is_wanted) return `${hint} The source was left out, with \`--no-source\`.`;
  const { path } = part.origins[0];
  const reason =
    sources.withheld.find((each) => each.path === path)?.reason ?? "it has no such lines";
  return `${hint} The source \`${path}\` is not shown: ${reason}.`;
}

/**
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 */
function listed(title, items, draw) {
  const list = el("ul", "choices");
  return items.length > 0 && section(title, list, paged(list, items, draw, PAGE));
}

/**
 * @param {{path: string, line: number} | null | undefined} source
 * @param {number} line Of the PTX.
 */
function placeOf(source, line) {
  return el("span", "aside", source ? `${fileName(source.path)}:${source.line}` : `line ${line}`);
}

/**
 * Like accesses of one source line go together. Slow ones come first, and unknown ones last.
 * @param {Listing} listing
 */
function accessGroups(listing) {
  /** @type {Map<string, {access: Access, lines: Line[]}>} */
  const groups = new Map();
  for (const line of listing.part.lines) {
    for (const step of line.steps ?? []) {
      for (const access of (step.accesses ?? []).map((each) => listing.part.accesses[each])) {
        const key = [step.form, access.space, access.badge, listing.originOf(line)?.place].join();
        if (!groups.has(key)) groups.set(key, { access, lines: [] });
        groups.get(key)?.lines.push(line);
      }
    }
  }
  /** @param {{access: Access}} group */
  const rank = ({ access }) => (access.is_slow ? 0 : access.reason ? 2 : 1);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}
