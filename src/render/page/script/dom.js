// Helpers with which the page's other scripts create HTML and SVG elements. They insert text as plain text and never as
// markup, so a solver's output cannot change the page. This file also parses the page's JSON data.

export function add(parent, tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  if (className) element.className = className;
  return parent.appendChild(element);
}

/** Adds a shape to a drawing. */
export function draw(parent, tag, attributes = {}, text = "") {
  const shape = document.createElementNS(vectorNamespace, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

const vectorNamespace = document.querySelector("svg").namespaceURI;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

export const [head, ...items] = JSON.parse(document.getElementById("data").textContent);
