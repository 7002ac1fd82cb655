// Shows parts of the user's source file on the web page: the diff of a repair, with the changed words marked, or single
// suspect lines.

import { add } from "./dom.js";
import { addCopyButton } from "./texts.js";

const CHANGES = { "-": "removed", "+": "added" };

function addCode(parent) {
  return add(Object.assign(add(parent, "div", "", "scrolls code"), { tabIndex: 0 }), "table");
}

function addLine(table, number, sign, text) {
  const row = Object.assign(table.insertRow(), { className: CHANGES[sign] ?? "" });
  for (const cell of [number, sign, text]) add(row, "td", cell);
}

/** Marks the words and signs in which two cells differ, since one changed sign is hard to find in a long line. */
function markDifference(cells) {
  const [one, other] = cells.map((cell) => cell.textContent.match(/\w+|\s+|[<>=!&|+-]+|./gsu) ?? []);
  const shortest = Math.min(one.length, other.length);
  let [before, after] = [0, 0];
  while (before < shortest && one[before] === other[before]) before++;
  while (before + after < shortest && one.at(-1 - after) === other.at(-1 - after)) after++;
  [one, other].forEach((words, index) => {
    const end = words.length - after;
    cells[index].replaceChildren(words.slice(0, before).join(""));
    if (end > before) add(cells[index], "strong", words.slice(before, end).join(""));
    cells[index].append(words.slice(end).join(""));
  });
}

/** Lines are numbered as in the user's file, so a line that is added has no number. */
export function addDiff(parent, { patch }) {
  const figure = add(parent, "figure", "", "source");
  addCopyButton(add(figure, "figcaption", "The change"), "The change", patch);
  const table = addCode(figure);
  let number = null;
  for (const line of patch.replace(/\n$/, "").split(/\r?\n/)) {
    const hunk = line.match(/^@@ -(\d+)/);
    if (hunk) {
      if (number !== null) addLine(table, "…", "", "");
      number = Number(hunk[1]);
    } else if (number !== null && !line.startsWith("\\")) {
      addLine(table, line[0] === "+" ? "" : number++, line.charAt(0), line.slice(1));
    }
  }
  const [removed, added] = [".removed", ".added"].map((rows) =>
    table.querySelectorAll(`${rows} > :last-child`),
  );
  if (removed.length === added.length)
    for (const [index, cell] of removed.entries()) markDifference([cell, added[index]]);
}

export function addLines(parent, { lines }) {
  const table = addCode(parent);
  for (const [number, text] of lines) addLine(table, number, "", text);
}
