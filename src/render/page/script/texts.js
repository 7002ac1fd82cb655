// Draws the textual parts of a report's web page: findings, remarks, input and output files, commands with a Copy
// button, and tables.

import { add, capitalised } from "./dom.js";

/** The pixels below the last line of a listing. */
const PADDING = 5;

function addLabelled(parent, label, className = "") {
  const line = add(parent, "p", "", `finding ${className}`);
  add(line, "span", label, "label");
  line.append(" ");
  return line;
}

/** Adds text, and shows whatever stands between two backticks as code. */
function addWithCode(parent, text) {
  text.split(/`([^`]+)`/).forEach((part, index) => {
    if (index % 2) add(parent, "code", part);
    else parent.append(part);
  });
}

export function addFinding(parent, { label, claim, more, guess }) {
  const finding = addLabelled(parent, label);
  add(finding, "strong", capitalised(claim));
  if (more) addWithCode(finding, ` ${more}`);
  if (guess) addLabelled(parent, "guess", "guess").append(capitalised(guess));
}

export function addRemark(parent, { label, text, items }) {
  addLabelled(parent, label, label === "warning" ? "warning" : "").append(text);
  const list = items.length > 0 && add(parent, "ul");
  for (const item of items) add(list, "li", item);
}

export function addListing(parent, { label, text, marked }) {
  const figure = add(parent, "figure", "", "listing");
  const caption = add(figure, "figcaption", capitalised(label));
  const pre = Object.assign(add(figure, "pre"), { tabIndex: 0 });
  const lines = text ? text.replace(/\r?\n$/, "").split("\n") : [];
  if (!marked) {
    pre.textContent = text ? lines.join("\n") : "(nothing)";
    return;
  }
  const [line, tone] = marked;
  if (line > 0) add(caption, "small", `line ${line + 1}`);
  add(pre, "div", lines.slice(0, line).join("\n"));
  const mark = add(pre, "mark", lines[line]?.trim() ? lines[line] : `(nothing${line ? " more" : ""})`, tone);
  add(pre, "div", lines.slice(line + 1).join("\n"));
  // A last line cannot be scrolled above the bottom of its box. So every mark is scrolled there, to keep them level.
  const scroll = () => {
    pre.scrollTop = Math.min(mark.offsetTop, mark.offsetTop + mark.offsetHeight + PADDING - pre.clientHeight);
  };
  // Lines wrap anew when the box gets its width, which may be after the next box is added.
  new ResizeObserver(scroll).observe(pre);
}

export function addCopyButton(parent, label, text) {
  const button = Object.assign(add(parent, "button", "Copy"), { ariaLabel: `Copy: ${label}` });
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // The clipboard API is missing on a page that is served without encryption, so copy from a text area.
      const area = Object.assign(add(parent, "textarea"), { value: text });
      area.select();
      button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
      area.remove();
      button.focus();
    }
  };
  button.onblur = () => setTimeout(() => button.replaceChildren("Copy"), 2000);
}

/** Adds text to copy. It is in a text area, since selecting ordinary text loses the line ends around it. */
export function addSource(parent, label, text) {
  const figure = add(parent, "figure", "", "source");
  addCopyButton(add(figure, "figcaption", label), label, text);
  const lines = text.split("\n", 12).length;
  const area = Object.assign(add(figure, "textarea"), { value: text, readOnly: true, ariaLabel: label });
  Object.assign(area, lines > 1 ? { rows: lines, wrap: "off" } : { rows: 2 });
}

export function addFigures(parent, { figures }) {
  const list = add(parent, "dl", "", "figures");
  for (const { label, value, aside } of figures) {
    const figure = add(list, "div");
    add(figure, "dt", capitalised(label));
    add(figure, "dd", value.replaceAll("`", ""));
    if (aside) add(figure, "dd", aside);
  }
}

export function addScores(parent, { title, scores }) {
  add(parent, "p", `${capitalised(title)}:`);
  const score = (passed, total) =>
    total
      ? { text: `${passed} of ${total}`, share: [passed, total - passed, total] }
      : { text: "not exercised" };
  const rows = scores.map(({ rule, passed, total }) => [{ text: rule }, score(passed, total)]);
  addTable(parent, { columns: [{ title: "rule" }, { title: "right" }], rows });
}

/** Adds a bar of passed and failed cases. The part for cases that were not run stays empty. */
function addBar(parent, [passed, failed, total]) {
  const bar = add(parent, "span", "", "bar");
  for (const [tone, count] of Object.entries({ good: passed, bad: failed })) {
    if (count > 0) add(bar, "span", "", tone).style.width = `${(100 * count) / total}%`;
  }
}

export function addTable(parent, { columns, rows }) {
  const table = add(Object.assign(add(parent, "div", "", "scrolls"), { tabIndex: 0 }), "table");
  for (const { title } of columns) add(table.rows[0] ?? table.insertRow(), "th", capitalised(title));
  for (const entries of rows) {
    const row = table.insertRow();
    for (const { text, tone, links = [], share, aside } of entries) {
      const cell = add(row, "td", text, tone ?? "");
      cell.dataset.column = columns[cell.cellIndex].title;
      for (const [title, id] of links) add(cell, "a", title).setAttribute("href", `#${id}`);
      if (share) addBar(cell, share);
      if (aside) add(cell, "small", aside);
    }
  }
}
