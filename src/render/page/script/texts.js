// Files, commands and tables.

import { add } from "./dom.js";

export function addFinding(parent, { label, text, leads }) {
  const finding = add(parent, "p", "", "finding");
  const [first] = leads ? text.match(/^.*?(?:\.(?= )|$)/s) : [""];
  add(finding, "span", label, "label");
  finding.append(" ");
  add(finding, "strong", first);
  finding.append(text.slice(first.length));
}

export function addListing(parent, { label, text, marked }) {
  const figure = add(parent, "figure", "", "listing");
  add(figure, "figcaption", label);
  const pre = Object.assign(add(figure, "pre"), { tabIndex: 0 });
  const lines = text.replace(/\r?\n$/, "").split("\n");
  if (!marked) {
    pre.textContent = text ? lines.join("\n") : "(nothing)";
    return;
  }
  const [line, tone] = marked;
  add(pre, "div", lines.slice(0, line).join("\n"));
  const mark = add(pre, "mark", text && line < lines.length ? lines[line] : "(nothing)", tone);
  add(pre, "div", lines.slice(line + 1).join("\n"));
  pre.scrollTop = mark.offsetTop - pre.clientHeight / 2;
}

/** A text area, since selecting ordinary text loses the line ends round it. */
export function addSource(parent, { label, text }) {
  const figure = add(parent, "figure", "", "source");
  const caption = add(figure, "figcaption", label);
  const button = Object.assign(add(caption, "button", "Copy"), { ariaLabel: `Copy: ${label}` });
  const lines = text.split("\n", 12).length;
  const area = Object.assign(add(figure, "textarea"), { value: text, readOnly: true, ariaLabel: label });
  Object.assign(area, lines > 1 ? { rows: lines, wrap: "off" } : { rows: 2 });
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // A page served without encryption has no clipboard of its own.
      area.select();
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    }
  };
  button.onblur = () => setTimeout(() => button.replaceChildren("Copy"), 2000);
}

export function addFigures(parent, { figures }) {
  const list = add(parent, "dl", "", "figures");
  for (const [name, value] of figures) {
    const figure = add(list, "div");
    add(figure, "dt", name);
    for (const line of value.split("\n")) add(figure, "dd", line);
  }
}

export function addTable(parent, { head: names, rows }) {
  const table = add(Object.assign(add(parent, "div", "", "scrolls"), { tabIndex: 0 }), "table");
  for (const name of names) add(table.rows[0] ?? table.insertRow(), "th", name);
  for (const entries of rows) {
    const row = table.insertRow();
    for (const { text, tone, links, share } of entries) {
      const cell = add(row, "td", text, tone ?? "");
      for (const [title, id] of links) add(cell, "a", title).setAttribute("href", `#${id}`);
      if (share) add(add(cell, "span", "", "bar"), "span").style.width = `${(100 * share[0]) / share[1]}%`;
    }
  }
}
