// Builds elements. Text is only ever appended as text, so no name from a file can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function is a listener
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, children) {
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  element.replaceChildren(all);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} label @param {(event: Event) => unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return html('button', { type: 'button', onclick, ...attributes }, label);
}

/** A form that stays on the page. @param {Attributes} attributes @param {() => unknown} submit @param {Child[]} children */
export function form(attributes, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return html('form', { ...attributes, onsubmit }, ...children);
}

/** @param {Attributes} [attributes] */
export function textBox(attributes = {}) {
  return html('input', { type: 'text', autocapitalize: 'off', autocomplete: 'off', spellcheck: 'false', ...attributes });
}

/** The same file can be chosen twice running. @param {string} label @param {(file: File) => unknown} take */
export function fileChooser(label, take) {
  const chooser = html('input', { type: 'file', 'aria-label': label, onchange: () => {
    if (chooser.files?.length) take(chooser.files[0]);
    chooser.value = '';
  } });
  return chooser;
}

let fields = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [classes] */
export function field(label, control, classes = '') {
  control.id ||= `field-${fields++}`;
  return html('div', { class: `field ${classes}` }, html('label', { for: control.id }, label), control);
}

/** @param {HTMLSelectElement} select @param {string[][]} options values and labels @param {string} chosen */
export function setOptions(select, options, chosen) {
  fill(select, options.map(([value, label]) => html('option', { value }, label)));
  select.value = chosen;
}

/** @param {string} label @param {boolean} [checked] */
export function checkBox(label, checked = false) {
  const box = html('input', { type: 'checkbox', checked });
  return { box, element: html('label', { class: 'check' }, box, label) };
}

/** Changes a live region only if it has news. @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Not `disabled`, which would take the keyboard's focus away. @param {Element} element @param {boolean} isEnabled */
export function enable(element, isEnabled) {
  element.setAttribute('aria-disabled', String(!isEnabled));
}

/** Scrolls as little as will show it. @param {Element} element */
export function reveal(element) {
  element.scrollIntoView({ block: 'nearest' });
}

/** @param {string} title @param {boolean} open @param {Child[]} children */
export function panel(title, open, ...children) {
  return html('details', { class: 'panel', open }, html('summary', {}, title), ...children);
}
