// Unpacks the records that the page holds.

/** @import { Explanation, Index, Part, Unit } from "./types.js" */

/**
 * @param {string} id
 * @returns {Promise<any>}
 */
export function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** The index, with its records linked to each other. */
export async function loadIndex() {
  /** @type {Index} */
  const index = await unpack("index");
  index.modules.forEach((module, at) => {
    module.units.forEach((unit, own) => {
      Object.assign(unit, { module, part: `unit-${at}-${own}`, findings: [] });
    });
    module.rest = module.units[module.units.length - 1];
    for (const finding of module.findings) {
      finding.module = module;
      module.units[finding.owner].findings.push(finding);
    }
  });
  for (const pair of index.comparison?.pairs ?? []) {
    for (const side of [pair.old, pair.new]) {
      const unit = unitAt(index, side);
      if (unit) unit.pair = pair;
    }
  }
  return index;
}

/**
 * @param {Index} index
 * @param {[number, number] | null} place
 */
export function unitAt(index, place) {
  return place ? index.modules[place[0]].units[place[1]] : null;
}

/**
 * The modules that the report is about: not those that it is compared against.
 * @param {Index} index
 */
export function presentModules(index) {
  return index.modules.filter((module) => !module.is_old);
}

/**
 * @param {Unit} unit
 * @returns {Promise<Part>}
 */
export function loadPart(unit) {
  return unpack(unit.part);
}

/** @type {Promise<Map<string, Explanation>> | undefined} */
let explanations;

export function loadExplanations() {
  return (explanations ??= unpack("explanations").then((pairs) => new Map(pairs)));
}
