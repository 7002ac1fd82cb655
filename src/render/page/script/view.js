// Shows one plan at one move, inside the web page's player: the board, the list of moves, and what happened on that
// move under which rules.

import { drawBoard, windowOn } from "./board.js";
import { add, capitalised, clamp, draw, head } from "./dom.js";
import { Frames } from "./frames.js";
import { addMap } from "./map.js";

/** How many of a plan's moves are listed, around the one that is shown. */
const LISTED = 24;
const STATUSES = { playing: "", won: ": won", lost: ": lost", illegal: ": illegal" };

export function addRule(parent, name) {
  const text = add(parent, "p", "", "rule");
  add(text, "code", name);
  text.append(`: ${head.rules[name].replaceAll("`", "")}`);
}

/** Lists what happened on a move, one sentence to a line. */
export function listEvents(list, events) {
  list.replaceChildren();
  for (const { sentence } of events) add(list, "li", `${capitalised(sentence)}.`);
}

/** Lists the text of each rule that fired, once. */
export function listRules(parent, events) {
  parent.replaceChildren();
  for (const rule of new Set(events.map(({ rule }) => rule))) addRule(parent, rule);
}

/**
 * Adds a board, and returns a function that draws a frame on it. Of a large board only a part is shown, with a map
 * in `aside`.
 */
export function addBoard(parent, aside, scene, frames, isOneOfMany) {
  const { terrain } = scene;
  const narrow = isOneOfMany ? 8 : 11;
  const span = innerWidth < 700 ? narrow : 15;
  const svg = draw(parent, "svg", { class: "board", role: "img" });
  const reach = new Set(scene.reach);
  let shown;
  /** Draws the part of the board around `centre`, or else around the piece that moves. */
  const look = (centre) => {
    const { number, marks } = shown;
    const frame = { ...frames.at(number), ...(marks.isStill && { trail: null, eaten: [] }) };
    const part = windowOn(terrain, centre ?? frame.anchor, span);
    drawBoard(svg, terrain, frame, part, { ...marks, reach });
    if (showMap) showMap(number, part);
  };
  const showMap = Math.max(terrain.length, terrain[0].length) > span && addMap(aside, scene, frames, look);
  return (number, marks) => {
    shown = { number, marks };
    look();
  };
}

function reachInWords({ reach }, { pieces: [{ letter }] }) {
  const cells = reach.length === 1 ? "the dotted cell" : `the ${reach.length} dotted cells`;
  return letter === "S" ? `The squirrel can stop only in ${cells}.` : `The robot can reach only ${cells}.`;
}

export class View {
  /** `go` is called with the number of a move that is clicked. */
  constructor(parent, scene, play, go) {
    const column = add(parent, "div", "", "play");
    Object.assign(this, { play, go, frames: new Frames(play) });
    add(column, "h4", play.title);
    this.status = Object.assign(add(column, "p", "", "status"), { role: "status" });
    const stage = add(column, "div", "", "stage");
    const aside = add(stage, "div", "", "aside");
    if (scene.reach.length > 0 && play === scene.plays.at(-1)) {
      add(aside, "p", reachInWords(scene, this.frames.at(0)), "reach");
    }
    this.events = add(aside, "ul", "", "events");
    this.drawBoard = addBoard(stage, aside, scene, this.frames, scene.plays.length > 1);
    stage.append(aside);
    this.board = stage.firstChild;
    this.moves = add(column, "p", "", "moves");
    add(column, "p", play.ending ?? "", "ending");
    this.rules = add(column, "div", "", "rules");
    // The reader can step to a marked move even if it could not be played.
    this.last = Math.max(this.frames.last, play.wrong ?? 0);
    this.count = this.frames.last + play.unplayed.length;
  }

  /** The part of the screen from the move's number down to the end of the board and of what happened. */
  span() {
    const [status, board, events] = [this.status, this.board, this.events].map((it) =>
      it.getBoundingClientRect(),
    );
    return { top: status.top, bottom: Math.max(board.bottom, events.bottom) };
  }

  word(number) {
    const beyond = number - this.frames.last;
    return beyond > 0 ? this.play.unplayed[beyond - 1] : this.frames.at(number).move;
  }

  show(step) {
    const number = Math.min(step, this.last);
    const [isPlayed, isWrong] = [number <= this.frames.last, number === this.play.wrong];
    const frame = this.frames.at(Math.min(number, this.frames.last));
    const status = isPlayed ? STATUSES[frame.status] : ": not played";
    this.status.textContent = number
      ? `Move ${number} of ${this.count}, ${this.word(number)}${status}`
      : "Start";
    if (isWrong) add(this.status, "strong", ` ✗ ${this.play.why}`, "bad");
    this.drawBoard(Math.min(number, this.frames.last), { isWrong: isWrong && isPlayed });
    listEvents(this.events, isPlayed ? frame.events : []);
    listRules(this.rules, isPlayed ? frame.events : []);
    this.listMoves(number);
  }

  listMoves(shown) {
    const first = clamp(shown - LISTED / 2, 1, this.count - LISTED + 1);
    const end = Math.min(first + LISTED - 1, this.count);
    this.moves.replaceChildren(first > 1 ? "…" : "");
    for (let number = first; number <= end; number++) {
      const move = add(this.moves, number > this.frames.last ? "s" : "span", this.word(number));
      move.classList.toggle("shown", number === shown);
      move.classList.toggle("wrong", number === this.play.wrong);
      move.title = `Move ${number}`;
      move.onclick = () => this.go(number);
    }
    if (end < this.count) this.moves.append("…");
  }
}
