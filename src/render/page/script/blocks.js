// Turns the blocks of a report, which arrive as JSON, into elements of the web page. `KINDS` maps each kind of block,
// such as a verdict, a table or a diff, to the function that draws it.

import { addPlot, addScale, addShares, addSpread } from "./charts.js";
import { addDiff, addLines } from "./code.js";
import { add, capitalised } from "./dom.js";
import { addBoards, addMoves } from "./pictures.js";
import { Player } from "./player.js";
import { addFigures, addFinding, addListing, addRemark, addScores, addSource, addTable } from "./texts.js";
import { addRule } from "./view.js";

const CHARTS = { scale: addScale, shares: addShares, plot: addPlot };

function addSection(parent, { id, title, blocks }, depth) {
  const section = Object.assign(add(parent, "section"), { id });
  add(section, `h${Math.min(depth + 2, 4)}`, title);
  addBlocks(section, blocks, depth + 1);
}

/** Adds one solver's report, under a bar with its name that stays in sight while the report is scrolled. */
function addSolver(parent, { id, name, verdict, tone, blocks }, depth) {
  const section = Object.assign(add(parent, "section", "", "solver"), { id });
  const bar = add(section, "header");
  add(bar, "strong", verdict, tone);
  add(Object.assign(add(bar, "h2"), { title: name }), "bdi", name);
  const row = [...document.links].find(({ hash }) => hash === `#${id}`).closest("tr");
  row.id = `${id}-row`;
  add(bar, "a", "Back to the table").setAttribute("href", `#${row.id}`);
  addBlocks(section, blocks, depth + 1);
}

function addFailure(parent, { id, number, count, verdict, headline, blocks }, depth) {
  if (count > 1) {
    addSection(
      parent,
      { id, title: `Failure ${number} of ${count}, ${verdict}: ${headline}`, blocks },
      depth,
    );
    return;
  }
  // The report's first line is the heading of its only failure, so a link to the failure lands on that.
  const section = Object.assign(add(parent, "section", "", "only"), { id });
  section.append(parent.querySelector(":scope > .verdict"));
  addBlocks(section, blocks, depth);
}

function addAdvice(parent, { id, blocks }, depth) {
  const section = Object.assign(add(parent, "section", "", "advice"), { id });
  parent.querySelector(".verdict").after(section);
  addBlocks(section, blocks, depth);
  // With several failures, a link to one of them lands far below the repair, so the bar gets a link to it.
  const back = parent.querySelector(":scope > header > a");
  if (back) {
    const link = add(back.parentElement, "a", "Repair");
    link.setAttribute("href", `#${id}`);
    back.before(link);
  }
}

const KINDS = {
  verdict: (parent, { verdict, tone, text }) =>
    add(parent, "p", `${verdict}: ${text}`, `verdict text ${tone}`),
  failure: addFailure,
  solver: addSolver,
  section: addSection,
  advice: addAdvice,
  row: (parent, { blocks }, depth) => addBlocks(add(parent, "div", "", "row"), blocks, depth),
  detail: (parent, { blocks }, depth) => addBlocks(parent, blocks, depth),
  folded(parent, { title, blocks }, depth) {
    const details = add(parent, "details");
    add(details, "summary", title);
    addBlocks(details, blocks, depth);
  },

  text: (parent, { text }) => add(parent, "p", capitalised(text), "text"),
  finding(parent, finding, depth) {
    addFinding(parent, finding);
    addBlocks(parent, finding.blocks, depth);
  },
  remark: addRemark,
  rule: (parent, { name }) => addRule(parent, name),
  figures: addFigures,
  spread: addSpread,
  scores: addScores,
  table: addTable,

  quote: (parent, { title, text }) => addListing(parent, { label: title, text }),
  listing: addListing,
  input: (parent, { text }) => addSource(parent, "Input", text),
  saved(parent, { folder, replay }) {
    addSource(parent, "Replay", replay);
    add(parent, "p", `Saved in ${folder}`, "text");
  },
  diff: addDiff,
  lines: addLines,

  moves: addMoves,
  boards: addBoards,
  plans: (parent, scene) => new Player(parent, [scene]),
  chart: (parent, { chart }) => CHARTS[chart.kind](parent, chart),
};

export function addBlocks(parent, blocks, depth = 0) {
  for (const block of blocks) KINDS[block.kind](parent, block, depth);
}
