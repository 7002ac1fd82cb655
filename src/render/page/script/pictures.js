// Draws the still pictures in a report's web page: boards side by side for comparison, or a position followed by the
// board after each of a few moves.

import { legend } from "./board.js";
import { add, capitalised } from "./dom.js";
import { Frames } from "./frames.js";
import { addBoard, listEvents, listRules } from "./view.js";

const ENDINGS = { won: "The game is won.", lost: "The game is lost." };

/** Adds a captioned picture, and returns a function that draws one of the frames in it. */
function addPicture(row, caption, tone, scene, frames) {
  const figure = add(row, "figure");
  add(figure, "figcaption", capitalised(caption), tone);
  const boards = add(figure, "div", "", "boards");
  return addBoard(boards, boards, scene, frames, true);
}

export function addBoards(parent, { boards }) {
  const row = add(parent, "div", "", "pictures");
  const starts = boards.map(({ caption, tone, scene }) => {
    const frames = new Frames(scene.plays[0]);
    addPicture(row, caption, tone, scene, frames)(0, { isStill: true });
    return frames.at(0);
  });
  add(parent, "p", legend(boards[0].scene.terrain, ...starts), "faint");
}

/** Draws the position with its next move marked, and then the board after each move. */
export function addMoves(parent, { scene, lead, captions: [first, ...later] }) {
  const [row, frames] = [add(parent, "div", "", "pictures"), new Frames(scene.plays[0])];
  const told = later.map((_, index) => frames.at(lead + 1 + index));
  addPicture(row, first, "bad", scene, frames)(lead, { coming: told[0], isStill: true });
  later.forEach((caption, index) => {
    addPicture(row, caption, "", scene, frames)(lead + 1 + index, {});
  });
  add(parent, "p", legend(scene.terrain, frames.at(0)), "faint");
  const [list, events] = [add(parent, "ul", "", "events"), told.flatMap(({ events }) => events)];
  listEvents(list, events);
  const ending = ENDINGS[told.at(-1)?.status];
  if (ending) add(add(list, "li"), "strong", ending);
  listRules(add(parent, "div", "", "rules"), events);
}
