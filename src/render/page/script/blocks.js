// Draws each kind of block that block.rs has.

import { legend } from "./board.js";
import { addPlot, addScale } from "./charts.js";
import { add } from "./dom.js";
import { Frames } from "./frames.js";
import { Player } from "./player.js";
import { addFigures, addListing, addSource, addTable } from "./texts.js";
import { addBoard, addRule, listEvents } from "./view.js";

/** A play's first frames side by side, each with the move to the next one marked. */
function addPictures(parent, { scene, captions }) {
  const frames = new Frames(scene.plays[0]);
  const row = add(parent, "div", "", "pictures");
  captions.forEach(([caption, tone], number) => {
    const figure = add(row, "figure");
    add(figure, "figcaption", caption, tone);
    const coming = number + 1 < captions.length ? frames.at(number + 1) : null;
    addBoard(figure, scene.terrain, frames, true)(number, { coming });
    if (number > 0) listEvents(add(figure, "ul", "", "events"), frames.at(number).events);
  });
}

const KINDS = {
  section(parent, { id, title, blocks }, depth) {
    const section = Object.assign(add(parent, "section"), { id });
    add(section, `h${Math.min(depth + 2, 4)}`, title);
    addBlocks(section, blocks, depth + 1);
  },
  folded(parent, { title, blocks }, depth) {
    const details = add(parent, "details");
    add(details, "summary", title);
    addBlocks(details, blocks, depth);
  },
  row: (parent, { blocks }, depth) => addBlocks(add(parent, "div", "", "row"), blocks, depth),
  text: (parent, { text, tone }) => add(parent, "p", text, `text ${tone}`),
  rule: (parent, { name }) => addRule(parent, name),
  figures: addFigures,
  listing: addListing,
  source: addSource,
  table: addTable,
  player: (parent, { scene }) => new Player(parent, [scene]),
  pictures: addPictures,
  legend: (parent, { scene }) =>
    add(parent, "p", legend(scene.terrain, new Frames(scene.plays[0]).at(0)), "faint"),
  scale: addScale,
  plot: addPlot,
};

export function addBlocks(parent, blocks, depth = 0) {
  for (const block of blocks) KINDS[block.kind](parent, block, depth);
}
