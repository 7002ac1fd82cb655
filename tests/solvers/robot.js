// I, Robot: a breadth-first search over cells and headings.
const DOWN = [-1, 0, 1, 0];
const RIGHT = [0, 1, 0, -1];

function shortest(maze) {
  const start = maze.findIndex((row) => row.includes("S"));
  const queue = [[start, maze[start].indexOf("S"), 0, 0]];
  const seen = new Set();
  for (const [row, column, heading, steps] of queue) {
    const key = (row * 100 + column) * 4 + heading;
    if ((maze[row]?.[column] ?? "#") === "#" || seen.has(key)) continue;
    if (maze[row][column] === "T") return steps;
    seen.add(key);
    queue.push([row + DOWN[heading], column + RIGHT[heading], heading, steps + 1]);
    queue.push([row, column, (heading + 1) % 4, steps + 1], [row, column, (heading + 3) % 4, steps + 1]);
  }
  return -1;
}

const words = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).slice(1);
while (words.length > 0) {
  const [rows] = words.splice(0, 2);
  console.log(shortest(words.splice(0, Number(rows))));
}
