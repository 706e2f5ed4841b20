// A unit's code, indexed for the panes that show it, and what a route selects in it.

/** @import { Finding, Line, Origin, Part, Route, Step, Unit } from "./types.js" */

/**
 * @typedef {object} Selection
 * @property {Route} route
 * @property {Line} [line]
 * @property {Step} [step]
 * @property {Origin} [origin]
 * @property {number} [register]
 * @property {string} sought What is searched for, in lower case.
 */

/** @typedef {{finding: Finding, label: string | null}} Remark A label marks a related place. */

export class Listing {
  /** @type {Map<number, Remark[]>} */
  remarks = new Map();
  /** @type {Map<number, Finding[]>} Without the places that a finding only mentions. */
  faults = new Map();
  #byNumber;

  /**
   * @param {Unit} unit
   * @param {Part} part
   */
  constructor(unit, part) {
    this.unit = unit;
    this.part = part;
    this.#byNumber = new Map(part.lines.map((line) => [line.number, line]));
    for (const finding of unit.module.findings) {
      for (const place of [finding.place, ...finding.related]) {
        if (!place || unit.module.units[place.unit] !== unit) continue;
        const own = this.remarksOn(place.line);
        this.remarks.set(place.line, [...own, { finding, label: place.label }]);
        if (place !== finding.place && !finding.race) continue;
        this.faults.set(place.line, [...(this.faults.get(place.line) ?? []), finding]);
      }
    }
  }

  /** @param {number} number */
  line(number) {
    return this.#byNumber.get(number);
  }

  /** @param {number} number */
  remarksOn(number) {
    return this.remarks.get(number) ?? [];
  }

  /** @param {Line | undefined} line */
  originOf(line) {
    return line?.origin === undefined ? undefined : this.part.origins[line.origin];
  }

  /**
   * The instruction at a column of a line, which may have started on an earlier one.
   * @param {Line | undefined} line
   * @param {number} column
   */
  stepAt(line, column) {
    const started = line?.steps?.filter((step) => step.column <= column).at(-1);
    return started ?? this.line(line?.continues ?? 0)?.steps?.at(-1) ?? line?.steps?.[0];
  }

  /**
   * The register that a name means in an instruction. Inner scopes may declare a name again.
   * @param {Step | undefined} step
   * @param {string | undefined} name
   */
  registerIn(step, name) {
    const used = step ? [...step.writes, ...step.reads] : [];
    return used.find((register) => this.part.registers[register] === name);
  }

  /**
   * @param {number} register
   * @param {("reads" | "writes")[]} roles
   */
  linesUsing(register, ...roles) {
    return this.part.lines.filter(({ steps }) =>
      steps?.some((step) => roles.some((role) => step[role].includes(register))),
    );
  }

  /**
   * The instructions of one source line.
   * @param {number} place
   */
  linesFrom(place) {
    return this.part.lines.filter((line) => line.steps && this.originOf(line)?.place === place);
  }

  /**
   * @param {Route} route
   * @param {string} sought
   * @returns {Selection}
   */
  select(route, sought) {
    const line = this.line(Number(route.line));
    const step = this.stepAt(line, Number(route.column ?? 0));
    const register = this.registerIn(step, route.name);
    return { route, line, step, origin: this.originOf(line), register, sought };
  }

  /**
   * The route to a line, in the same view.
   * @param {Selection} from
   * @param {number} line
   * @param {Step} [step]
   * @param {string} [name]
   * @returns {Route}
   */
  routeTo({ route }, line, step, name) {
    const own = this.line(line);
    const column = step && step !== this.stepAt(own, 0) ? `${step.column}` : undefined;
    return { kernel: this.unit.key, view: route.view, line: `${line}`, column, name };
  }

  /**
   * The route to a line that uses the selected register, which stays selected.
   * @param {Selection} from
   * @param {number} line
   */
  routeToUse(from, line) {
    const { register = -1 } = from;
    const uses = (/** @type {Step} */ step) => [...step.reads, ...step.writes].includes(register);
    return this.routeTo(from, line, this.line(line)?.steps?.find(uses), from.route.name);
  }

  /**
   * The route to where a label, a callee or a variable is declared.
   * @param {Selection} from
   * @param {{unit: number, line: number}} target
   * @returns {Route}
   */
  routeToTarget(from, { unit, line }) {
    return { kernel: this.unit.module.units[unit].key, view: from.route.view, line: `${line}` };
  }
}

/**
 * The first of some lines that has a finding, or else the first.
 * @param {Listing} listing
 * @param {Line[]} lines
 */
export function mostTelling(listing, lines) {
  const found = lines.find((line) => listing.faults.has(line.number));
  return (found ?? lines[0])?.number;
}
