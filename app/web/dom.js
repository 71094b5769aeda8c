/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * Strings become text nodes, so nothing from a record or a query is ever parsed as markup.
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, String(value));
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {WeakMap<Element, ReturnType<typeof setTimeout>>} */
const postponed = new WeakMap();

/**
 * Replaces an element's content. The focus stays on the control with the same data-key.
 * @param {Element} parent @param {Child[]} children
 */
export function redraw(parent, ...children) {
  clearTimeout(postponed.get(parent));
  // Replacing a control while it is pressed would swallow the click.
  if (parent.querySelector("button:active, input:active")) {
    postponed.set(parent, setTimeout(redraw, 30, parent, ...children));
    return;
  }
  const focused = /** @type {ShadowRoot} */ (parent.getRootNode()).activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  if (key) keyed(parent, key)?.focus({ preventScroll: true });
}

/** @param {ParentNode} parent @param {string} key @returns {HTMLElement | null} */
export const keyed = (parent, key) => parent.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** @param {number[]} box @param {string} kind */
export const rectangle = ([x0, y0, x1, y1], kind) =>
  svg("rect", { class: kind, x: x0, y: y0, width: x1 - x0, height: y1 - y0 });

const ICONS = {
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01",
  close: "M6 6l12 12M18 6 6 18",
  more: "M12 6v12M6 12h12",
  less: "M6 12h12",
  box: "M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4",
  polygon: "M5 9l8-5 7 7-4 9-10-2z",
  segments: "M4 5h16v14H4zM4 13c5 0 6-2 7-8M9 11.5c3 1 5 3 5 7.5M13 15l7-4",
  pointer: "M5 19 18 6M9 6h9v9",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/** @type {Record<string, string>} */
const LABELS = {
  ct: "CT",
  mr: "MR",
  nuclear: "Nuclear",
  photomicrograph: "Microscopy",
  gel: "Gel or blot",
};

/** How a name from the API, such as "curved_arrow", is shown. @param {string} name */
export const label = (name) =>
  Object.hasOwn(LABELS, name)
    ? LABELS[name]
    : name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
