// Builds and finds elements. Strings always become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string | null)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== null));
  return made;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {Record<string, string>} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onPress);
  return made;
}

/**
 * @param {boolean} on
 * @param {(on: boolean) => unknown} onChange
 * @param {Record<string, string>} [attributes]
 */
export function toggle(on, onChange, attributes = {}) {
  const made = element("input", { type: "checkbox", role: "switch", ...attributes });
  made.checked = on;
  made.addEventListener("change", () => onChange(made.checked));
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks its #${id}.`);
  return found;
}

/**
 * Replaces an element's children, and keeps the focus on the control that has the same id as before.
 * @param {HTMLElement} parent
 * @param {(Node | null)[]} children
 */
export function redraw(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...children.filter((child) => child !== null));
  if (focused) document.getElementById(focused)?.focus();
}
