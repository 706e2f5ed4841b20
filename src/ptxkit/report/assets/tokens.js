// Colours a line of code.

import { el, fill } from "./dom.js";

/** @typedef {[number, number, string]} Token Its start, its end and its class. */

const [LONGEST_NAME, HEAD, TAIL] = [48, 8, 16];
const LOCAL_NAME = /^(_ZZ\w+|\w+_param_\d+)$/;

let scanner = /$^/g;
/** @type {string[]} */
let classes = [];

/** @param {[string, string][]} patterns */
export function learnTokens(patterns) {
  classes = patterns.map(([name]) => name);
  scanner = new RegExp(`(?![ \\t])(?:${patterns.map(([, each]) => `(${each})`).join("|")})`, "gm");
}

/**
 * @param {{text: string, in_comment?: boolean}} line
 * @returns {Token[]}
 */
export function ptxTokens({ text, in_comment }) {
  const opening = in_comment ? "/*" : "";
  return [...(opening + text).matchAll(scanner)].map((found) => {
    const start = found.index - opening.length;
    const group = found.findIndex((each, at) => at > 0 && each !== undefined);
    return [Math.max(start, 0), start + found[0].length, classes[group - 1]];
  });
}

/**
 * @param {string} text
 * @param {Token[]} tokens
 * @param {object} [options]
 * @param {string} [options.sought] In lower case. It is marked wherever it stands.
 * @param {(token: HTMLElement, word: string, start: number) => void} [options.decorate]
 */
export function coloured(text, tokens, { sought = "", decorate } = {}) {
  const lower = sought && text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  /** @type {number[]} */
  const matches = [];
  for (let at = 0; sought && (at = lower.indexOf(sought, at)) >= 0; at += sought.length) {
    matches.push(at);
  }
  /** @type {(start: number, end: number) => (string | HTMLElement)[]} */
  const marked = (start, end) => {
    const parts = [];
    for (const at of matches.filter((each) => each < end && each + sought.length > start)) {
      const [from, to] = [Math.max(at, start), Math.min(at + sought.length, end)];
      parts.push(text.slice(start, from), el("mark", "", text.slice(from, to)));
      start = to;
    }
    return [...parts, text.slice(start, end)];
  };
  const parts = [];
  let done = 0;
  for (const [start, end, name] of tokens) {
    const token = el("span", `t-${name}`, marked(start, end));
    if (token.childElementCount === 0) elide(token, text.slice(start, end));
    decorate?.(token, text.slice(start, end), start);
    parts.push(...marked(done, start), token);
    done = end;
  }
  return el("span", "text", parts, marked(done, text.length));
}

/**
 * A parameter or a static variable starts with its function's name, which may be very long.
 * @param {HTMLElement} token
 * @param {string} word
 */
function elide(token, word) {
  if (word.length <= LONGEST_NAME || !LOCAL_NAME.test(word)) return;
  const middle = el("span", "elided", word.slice(HEAD, -TAIL));
  fill(token, word.slice(0, HEAD), middle, word.slice(-TAIL)).title = word;
}

/** @param {string} text */
export function colouredPtx(text) {
  return coloured(text, ptxTokens({ text }));
}
