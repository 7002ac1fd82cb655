// Draws one position of a forest or a maze as SVG: the walls, the pieces, an arrow for the last move, and a mark on a
// wrong move. A cell is 100 units wide, and shapes are drawn around its centre.

import { clamp, draw } from "./dom.js";
import { cellName } from "./frames.js";

const HEADINGS = "^>v<";
const NAMES = { S: "squirrel", M: "mouse", P: "pig", N: "nut", T: "target" };
/** The room for the numbers of rows and columns. */
const MARGIN = 70;

const placed = (svg, [row, col], kind) =>
  draw(svg, "g", { class: kind, transform: `translate(${100 * col} ${100 * row})` });

function drawPiece(svg, { letter, cell }) {
  const group = placed(svg, cell, `piece ${NAMES[letter] ?? "robot"}`);
  if (HEADINGS.includes(letter)) {
    const transform = `rotate(${90 * HEADINGS.indexOf(letter)})`;
    draw(group, "path", { d: "M0-40L33 35L0 17L-33 35Z", transform });
    return;
  }
  if (letter === "P") draw(group, "rect", { x: -35, y: -35, width: 70, height: 70 });
  else if (letter === "N" || letter === "T") draw(group, "path", { d: "M0-46L46 0L0 46L-46 0Z" });
  else draw(group, "circle", { r: 38 });
  draw(group, "text", {}, letter);
}

function drawEaten(svg, { letter, cell }) {
  const group = placed(svg, cell, "eaten");
  draw(group, "text", {}, letter);
  draw(group, "path", { d: "M-32-32L32 32M32-32L-32 32" });
}

/** An arrow that stops `short` of the centre of the cell where the move ends. */
function drawArrow(svg, [from, to], kind, short) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const d = `M0 0H${100 * Math.hypot(down, across) - short}m-18-18l18 18l-18 18`;
  const transform = `rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  draw(placed(svg, from, kind), "path", { d, transform });
}

function drawTerrain(svg, terrain, { top, left, rows, cols }, reach) {
  const goals = [];
  const isWide = (number) => (number > 999 ? "number small" : "number");
  for (let row = top; row < top + rows; row++) {
    draw(svg, "text", { class: isWide(row + 1), x: 100 * left - 85, y: 100 * row }, row + 1);
    for (let col = left; col < left + cols; col++) {
      const letter = terrain[row][col];
      if (row === top)
        draw(svg, "text", { class: isWide(col + 1), x: 100 * col, y: 100 * top - 80 }, col + 1);
      const square = { x: 100 * col - 50, y: 100 * row - 50, width: 100, height: 100 };
      const isReached = reach.has(row * terrain[0].length + col);
      draw(svg, "rect", {
        class: letter === "#" ? "wall" : `floor${isReached ? " reached" : ""}`,
        ...square,
      });
      if (isReached) draw(svg, "circle", { class: "dot", cx: 100 * col, cy: 100 * row, r: 9 });
      if (!"#.".includes(letter)) goals.push({ letter, cell: [row, col] });
    }
  }
  return goals;
}

/** The part of a board that is drawn: at most `span` cells each way, around the given cell. */
export function windowOn(terrain, [row, col], span) {
  const [rows, cols] = [Math.min(terrain.length, span), Math.min(terrain[0].length, span)];
  const top = clamp(row - (rows >> 1), 0, terrain.length - rows);
  return { top, left: clamp(col - (cols >> 1), 0, terrain[0].length - cols), rows, cols };
}

/** Draws a frame. `isWrong` marks the move that led to it, and `coming` is a next frame whose move is to be marked. */
export function drawBoard(svg, terrain, frame, part, { isWrong = false, coming = null, reach }) {
  svg.replaceChildren();
  const corner = [part.left, part.top].map((first) => 100 * first - 50 - MARGIN);
  svg.setAttribute(
    "viewBox",
    [...corner, 100 * part.cols + MARGIN + 4, 100 * part.rows + MARGIN + 4].join(" "),
  );
  // The style sheet uses `--widest` and `--ratio` to fit the board to the screen.
  const widest = (part.cols + 0.7) * (Math.max(part.rows, part.cols) > 9 ? 1.9 : 3);
  svg.style.setProperty("--widest", `${widest}rem`);
  svg.style.setProperty("--ratio", (part.cols + 0.74) / (part.rows + 0.74));
  const goals = drawTerrain(svg, terrain, part, reach);
  // If the game is lost and no animal was eaten, it is the nut that was eaten.
  const isGoalEaten = frame.status === "lost" && frame.eaten.length === 0;
  if (!isGoalEaten) for (const goal of goals) drawPiece(svg, goal);
  if (frame.trail) drawArrow(svg, frame.trail, isWrong ? "trail wrong" : "trail", 42);
  if (coming?.trail) {
    const [row, col] = coming.trail[1];
    drawArrow(svg, coming.trail, "trail wrong coming", terrain[row][col] === "." ? 0 : 25);
  }
  const eaten = isGoalEaten ? goals : frame.eaten;
  for (const piece of eaten) drawEaten(svg, piece);
  for (const piece of frame.pieces) drawPiece(svg, piece);
  const marked = coming
    ? (coming.trail?.[0] ?? coming.events[0].cell)
    : (frame.trail?.[1] ?? frame.events[0]?.cell);
  if (coming || isWrong) draw(placed(svg, marked, "ring"), "rect", { x: -48, y: -48, width: 96, height: 96 });
  const say = (pieces, how) => pieces.map(({ letter, cell }) => `${letter} ${how} ${cellName(cell)}`);
  svg.setAttribute("aria-label", [...say(frame.pieces, "at"), ...say(eaten, "eaten at")].join("; "));
}

/** The text that explains the shapes which appear in these frames. */
export function legend(terrain, ...frames) {
  const goal = ["N", "T"].filter((letter) => terrain.some((row) => row.includes(letter)));
  const letters = new Set([...frames.flatMap(({ pieces }) => pieces.map(({ letter }) => letter)), ...goal]);
  const name = (letter) =>
    NAMES[letter] ? `${letter} ${NAMES[letter]}` : "▲ robot (it points the way it faces)";
  return `${[...new Set([...letters].map(name))].join(", ")}; grey cells are blocked. Cells are named row,column.`;
}
