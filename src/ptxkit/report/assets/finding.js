// One finding, with the places that it speaks of. A race shows its two threads.

import { link, routeTo } from "./address.js";
import { el, fileName, prose } from "./dom.js";
import { routeOfFinding, unitLink } from "./figures.js";
import { colouredPtx } from "./tokens.js";

/** @import { Finding, Index, Module, Place, Racer } from "./types.js" */

/**
 * @param {Index} index
 * @param {Finding} finding
 * @param {boolean} withPlace False where the code is beside it.
 */
export function findingCard(index, finding, withPlace) {
  const { module, place, related, code, severity } = finding;
  const owner = module.units[finding.owner];
  const isElsewhere = withPlace || finding.owner !== place?.unit;
  const places = race(finding) ?? [
    withPlace && place && quotation(module, place),
    ...related
      .map((each) => [el("p", "", prose(each.label ?? "")), quotation(module, each)])
      .flat(),
  ];
  const notes = finding.notes.filter((note) => related.every((each) => each.label !== note));
  const explanation = index.codes[code];
  return el(
    "article",
    `finding ${severity}`,
    el(
      "div",
      "finding-head",
      el("span", `badge ${severity}`, code),
      isElsewhere && unitLink(owner, routeOfFinding(finding)),
      isElsewhere && owner.variant && el("span", "faint small", owner.variant),
    ),
    el("p", "message", prose(finding.message)),
    places,
    notes.length > 0 &&
      el(
        "ul",
        "notes",
        notes.map((note) => el("li", "", prose(note))),
      ),
    explanation &&
      el("details", "", el("summary", "", "What this means"), el("p", "", prose(explanation))),
  );
}

/**
 * One line, which leads to the finding.
 * @param {Finding} finding
 */
export function findingLine(finding) {
  const badge = el("span", `badge ${finding.severity}`, finding.code);
  return el("li", "", link(routeOfFinding(finding), badge, " ", prose(finding.message)));
}

/**
 * A place's line of source and line of PTX, as a link.
 * @param {Module} module
 * @param {Place} place
 */
function quotation(module, { unit, line, text, source }) {
  const quote = link(
    routeTo(module.units[unit], line),
    source && [
      el("span", "where", `${fileName(source.path)}:${source.line}`),
      el("span", "text", source.text),
    ],
    el("span", "where", `PTX ${line}`),
    colouredPtx(text),
  );
  quote.className = "quotation";
  return quote;
}

/** @param {Finding} finding */
function race({ race, module, place, related }) {
  if (!race) return null;
  const isOneInstruction = !related.length;
  /** @type {(racer: Racer, where: Place | null) => HTMLElement} */
  const side = ({ name, warp, lane, action }, where) =>
    el(
      "div",
      "racer",
      el("p", "", el("strong", "", name), ` ${action} `, el("code", "", race.place)),
      el("p", "faint small", `warp ${warp}, lane ${lane}`),
      where && quotation(module, where),
    );
  const between = el("p", "between", isOneInstruction ? "at the same time" : "nothing orders them");
  const [first, second] = race.threads;
  return el("div", "race", side(first, related[0] ?? place), between, side(second, place));
}
