// One play at one step: its moves, its board, and what happened by which rule.

import { drawBoard, windowOn } from "./board.js";
import { add, capitalised, clamp, draw, head } from "./dom.js";
import { Frames } from "./frames.js";
import { addMap } from "./map.js";

/** So many of a play's moves are listed, round the one that is shown. */
const LISTED = 24;
const STATUSES = { playing: "", won: ": won", lost: ": lost", illegal: ": illegal" };

export function addRule(parent, name) {
  const text = add(parent, "p", "", "rule");
  add(text, "code", name);
  text.append(`: ${head.rules[name].replaceAll("`", "")}`);
}

/** A rule that fires several times in a row has its text once, after the last. */
export function listEvents(list, events) {
  list.replaceChildren();
  events.forEach(({ rule, sentence }, index) => {
    const item = add(list, "li", `${capitalised(sentence)}.`);
    if (events[index + 1]?.rule !== rule) addRule(item, rule);
  });
}

/** Gives a function that draws a frame. A large board is seen through a window, beside a map. */
export function addBoard(parent, terrain, frames, isOneOfMany) {
  const span = isOneOfMany && innerWidth < 700 ? 8 : 15;
  const boards = add(parent, "div", "", "boards");
  const svg = draw(boards, "svg", { class: "board", role: "img" });
  const showMap = Math.max(terrain.length, terrain[0].length) > span && addMap(boards, terrain, frames);
  return (number, marks) => {
    const frame = { ...frames.at(number), ...(marks.isStill && { trail: null, eaten: [] }) };
    const part = windowOn(terrain, frame.anchor, span);
    drawBoard(svg, terrain, frame, part, marks);
    if (showMap) showMap(number, part);
  };
}

export class View {
  /** `go` is called with the number of a move that is clicked. */
  constructor(parent, scene, play, go) {
    const column = add(parent, "div", "", "play");
    Object.assign(this, { play, go, frames: new Frames(play) });
    add(column, "h4", play.title);
    this.moves = add(column, "p", "", "moves");
    add(column, "p", play.ending, "ending");
    this.status = add(column, "p", "", "status");
    this.status.role = "status";
    this.drawBoard = addBoard(column, scene.terrain, this.frames, scene.plays.length > 1);
    this.events = add(column, "ul", "", "events");
    // A first wrong move that could not be played still has its step.
    this.last = Math.max(this.frames.last, play.wrong ?? 0);
    this.count = this.frames.last + play.unplayed.length;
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
    if (isWrong) add(this.status, "strong", " ✗ the first wrong move", "bad");
    this.drawBoard(Math.min(number, this.frames.last), { isWrong: isWrong && isPlayed });
    listEvents(this.events, isPlayed ? frame.events : []);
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
