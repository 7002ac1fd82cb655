// Draws each kind of block that block.rs has.

import { legend } from "./board.js";
import { addPlot, addScale, addShares } from "./charts.js";
import { add, capitalised } from "./dom.js";
import { Frames } from "./frames.js";
import { Player } from "./player.js";
import { addFigures, addFinding, addListing, addSource, addTable } from "./texts.js";
import { addBoard, addRule, listEvents } from "./view.js";

const ENDINGS = { won: "The game is won.", lost: "The game is lost." };

function addPictures(parent, { scenes, pictures }) {
  const row = add(parent, "div", "", "pictures");
  const plays = scenes.map((scene) => new Frames(scene.plays[0]));
  for (const { scene, frame, caption, tone, tellsMove, marksNext } of pictures) {
    const [figure, frames] = [add(row, "figure"), plays[scene]];
    add(figure, "figcaption", capitalised(caption), tone);
    const marks = { coming: marksNext ? frames.at(frame + 1) : null, isStill: !tellsMove };
    addBoard(figure, scenes[scene].terrain, frames, true)(frame, marks);
  }
  add(parent, "p", legend(scenes[0].terrain, ...plays.map((frames) => frames.at(0))), "faint");
  const told = pictures.filter((it) => it.tellsMove).map(({ scene, frame }) => plays[scene].at(frame));
  if (told.length === 0) return;
  const list = add(parent, "ul", "", "events");
  listEvents(
    list,
    told.flatMap(({ events }) => events),
  );
  const ending = ENDINGS[told.at(-1).status];
  if (ending) add(add(list, "li"), "strong", ending);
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
  finding: addFinding,
  rule: (parent, { name }) => addRule(parent, name),
  figures: addFigures,
  listing: addListing,
  source: addSource,
  table: addTable,
  player: (parent, { scene }) => new Player(parent, [scene]),
  pictures: addPictures,
  scale: addScale,
  shares: addShares,
  plot: addPlot,
};

export function addBlocks(parent, blocks, depth = 0) {
  for (const block of blocks) KINDS[block.kind](parent, block, depth);
}
