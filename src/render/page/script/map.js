// Draws a small overview map of a board that is too large to show whole. The map has the walls, the target, the route
// so far, and a frame around the part that is shown in detail. A click on it moves that frame.

import { add, clamp, draw } from "./dom.js";

/** The map's largest side in pixels. On a larger board, one pixel stands for several cells. */
const MOST_PIXELS = 1000;
/** The most that one side of the map may exceed the other. A thinner board is stretched, so that it stays visible. */
const MOST_RATIO = 8;
const MOST_CORNERS = 5000;
const REACH_COLOUR = [60, 150, 255];

/** `eachCell` calls its argument with the row and column of every cell that is to have this colour. */
function paint(canvas, terrain, colour, eachCell) {
  const [down, across] = [terrain.length, terrain[0].length].map((cells) => Math.ceil(cells / MOST_PIXELS));
  const [height, width] = [Math.ceil(terrain.length / down), Math.ceil(terrain[0].length / across)];
  const cover = new Float32Array(width * height);
  eachCell((row, col) => {
    cover[Math.floor(row / down) * width + Math.floor(col / across)] += 255 / (down * across);
  });
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < cover.length; pixel++) image.data.set([...colour, cover[pixel]], 4 * pixel);
  Object.assign(canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
}

function paintMap(map, { terrain, reach }) {
  // The style sheet turns black into the colour of walls.
  paint(add(map, "canvas", "", "walls"), terrain, [0, 0, 0], (fill) => {
    terrain.forEach((cells, row) => {
      for (let col = cells.indexOf("#"); col >= 0; col = cells.indexOf("#", col + 1)) fill(row, col);
    });
  });
  if (reach.length === 0) return;
  paint(add(map, "canvas"), terrain, REACH_COLOUR, (fill) => {
    for (const cell of reach) fill(Math.floor(cell / terrain[0].length), cell % terrain[0].length);
  });
}

/**
 * Adds a map, and returns a function that updates it for a frame's number and the `part` of the board that is
 * shown. `look` is called with the cell that the reader wants to see, or with nothing for the piece that moves.
 */
export function addMap(parent, scene, frames, look) {
  const { terrain } = scene;
  const [rows, cols] = [terrain.length, terrain[0].length];
  const overview = add(parent, "div", "", "overview");
  const buttons = add(overview, "div", "", "looks");
  const map = Object.assign(add(overview, "div", "", "map"), { title: "Click to look there" });
  const ratio = clamp(cols / rows, 1 / MOST_RATIO, MOST_RATIO);
  Object.assign(map.style, { aspectRatio: ratio, maxWidth: `${16 * clamp(ratio, 0, 1.6)}rem` });
  paintMap(map, scene);
  map.onclick = ({ clientX, clientY }) => {
    const { top, left, width, height } = map.getBoundingClientRect();
    look([Math.floor((rows * (clientY - top)) / height), Math.floor((cols * (clientX - left)) / width)]);
  };
  const svg = draw(map, "svg", { viewBox: `-.5 -.5 ${cols} ${rows}`, preserveAspectRatio: "none" });
  const [route, frame] = [draw(svg, "polyline"), draw(svg, "rect")];
  const put = (pin, [row, col]) =>
    Object.assign(pin.style, {
      top: `${(100 * (row + 0.5)) / rows}%`,
      left: `${(100 * (col + 0.5)) / cols}%`,
    });
  const row = terrain.findIndex((cells) => /[^#.]/.test(cells));
  const col = terrain[row].search(/[^#.]/);
  put(add(map, "span", terrain[row][col], "pin goal"), [row, col]);
  Object.assign(add(buttons, "button", "Show the target"), {
    name: "target",
    onclick: () => look([row, col]),
  });
  Object.assign(add(buttons, "button", "Show the robot"), { name: "mover", onclick: () => look() });
  const mover = add(map, "span", "", "pin mover");
  return (number, part) => {
    const corners = frames.route(number, MOST_CORNERS);
    route.setAttribute("points", corners.map(([row, col]) => `${col},${row}`).join(" "));
    const box = { x: part.left - 0.5, y: part.top - 0.5, width: part.cols, height: part.rows };
    for (const [name, value] of Object.entries(box)) frame.setAttribute(name, value);
    put(mover, corners.at(-1));
  };
}
