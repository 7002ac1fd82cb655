// The whole of a board that is too large to draw, with its goal, the route so far and the window.

import { add, clamp, draw } from "./dom.js";

/** A larger board gets a pixel for several cells. */
const MOST_PIXELS = 1000;
/** A longer and thinner board is stretched, so that it is more than a hairline. */
const MOST_RATIO = 8;
const MOST_CORNERS = 5000;

/** Paints in black, which the style sheet turns into the colour of walls. */
function paintWalls(canvas, terrain) {
  const [down, across] = [terrain.length, terrain[0].length].map((cells) => Math.ceil(cells / MOST_PIXELS));
  const [height, width] = [Math.ceil(terrain.length / down), Math.ceil(terrain[0].length / across)];
  const walls = new Float32Array(width * height);
  terrain.forEach((cells, row) => {
    const first = Math.floor(row / down) * width;
    for (let col = cells.indexOf("#"); col >= 0; col = cells.indexOf("#", col + 1)) {
      walls[first + Math.floor(col / across)] += 255 / (down * across);
    }
  });
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < walls.length; pixel++) image.data[4 * pixel + 3] = walls[pixel];
  Object.assign(canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
}

/** Gives a function that shows a frame of the play, and the `part` of the board that is drawn. */
export function addMap(parent, terrain, frames) {
  const [rows, cols] = [terrain.length, terrain[0].length];
  const map = add(parent, "div", "", "map");
  const ratio = clamp(cols / rows, 1 / MOST_RATIO, MOST_RATIO);
  Object.assign(map.style, { aspectRatio: ratio, maxWidth: `${18 * clamp(ratio, 0, 1.6)}rem` });
  paintWalls(add(map, "canvas"), terrain);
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
  const mover = add(map, "span", "", "pin mover");
  return (number, part) => {
    const corners = frames.route(number, MOST_CORNERS);
    route.setAttribute("points", corners.map(([row, col]) => `${col},${row}`).join(" "));
    const box = { x: part.left - 0.5, y: part.top - 0.5, width: part.cols, height: part.rows };
    for (const [name, value] of Object.entries(box)) frame.setAttribute(name, value);
    put(mover, corners.at(-1));
  };
}
