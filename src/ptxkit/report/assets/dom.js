// Makes elements. Text from the input reaches the page only through here, and only as text.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

// Control, format and separator characters, such as those that turn the direction of text.
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/**
 * With each character that cannot be seen spelled as an escape.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(UNSEEN, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const isByte = code < 0x100 || (code >= 0xdc80 && code <= 0xdcff); // the latter was not UTF-8
    const digits = (isByte ? code & 0xff : code).toString(16);
    return isByte ? `\\x${digits.padStart(2, "0")}` : `\\u${digits.padStart(4, "0")}`;
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes A string is the class.
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  const entries = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(entries)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : visible(`${value}`));
  }
  return fill(element, ...children);
}

/**
 * Replaces what an element holds. Children that are null, undefined, false or "" are left out.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : visible(`${child}`));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = "", ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = "", ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Sets a custom property. The page's policy allows no `style` attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string} name
 * @param {number} value
 */
export function styled(element, name, value) {
  element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/**
 * @param {string} text
 * @param {string} label What it does, in full.
 * @param {() => void} action
 */
export function button(text, label, action) {
  const made = el("button", { type: "button", title: label, "aria-label": label }, text);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(title, ...children) {
  return el("section", "", el("h2", "", title), ...children);
}

/**
 * What stands where there is nothing to show.
 * @param {string} title
 * @param {string} [advice]
 */
export function emptyState(title, advice = "") {
  return el("div", "empty", el("strong", "", title), advice && el("p", "", prose(advice)));
}

/**
 * A message, in which backticks mark code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? el("code", "", part) : part));
}

const NUMBERS = new Intl.NumberFormat("en-US");

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} path */
export function fileName(path) {
  return path.split(/[/\\]/).at(-1) ?? path;
}
