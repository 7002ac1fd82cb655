"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// A larger board is shown through a window that follows the mover, beside a map of the whole.
const WINDOW = 15;
const CELL = 96;
const HEADINGS = { "^": 0, ">": 1, v: 2, "<": 3 };
const ENDINGS = { playing: "", won: ": won", lost: ": lost", illegal: ": illegal" };
let scene, views, step = 0, timer = null;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);

function shape(pen, fill, outline) {
  pen.beginPath();
  outline();
  pen.closePath();
  Object.assign(pen, { fillStyle: colour(fill), strokeStyle: colour("ink"), lineWidth: 4 });
  pen.fill();
  pen.stroke();
}

function label(pen, text, fill, size = 50) {
  Object.assign(pen, { fillStyle: colour(fill), font: `bold ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, 0, 3);
}

const polygon = (pen, corners) => () => corners.forEach(([x, y]) => pen.lineTo(x, y));

function drawLetter(pen, letter) {
  if (letter in HEADINGS) {
    pen.rotate((HEADINGS[letter] * Math.PI) / 2);
    return shape(pen, "hero", polygon(pen, [[0, -38], [32, 34], [0, 16], [-32, 34]]));
  }
  if (letter === "P") shape(pen, "hunter", () => pen.rect(-34, -34, 68, 68));
  else if (letter === "N" || letter === "T") shape(pen, "paper", polygon(pen, [[0, -45], [45, 0], [0, 45], [-45, 0]]));
  else shape(pen, letter === "S" ? "hero" : "other", () => pen.arc(0, 0, 37, 0, 2 * Math.PI));
  label(pen, letter, letter === "P" ? "paper" : "ink", 44);
}

function drawEaten(pen, letter) {
  label(pen, letter, "faint");
  Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 5 });
  pen.stroke(new Path2D("M-32-32L32 32M32-32L-32 32"));
}

function drawTrail(pen, rows, cols) {
  const length = CELL * Math.hypot(rows, cols) - 40;
  pen.rotate(Math.atan2(rows, cols));
  Object.assign(pen, { strokeStyle: colour("trail"), lineWidth: 9, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(`M0 0H${length}m-16-16l16 16l-16 16`));
}

function drawBoard(canvas, frame) {
  const [height, width] = [scene.terrain.length, scene.terrain[0].length];
  const [rows, cols] = [Math.min(height, WINDOW), Math.min(width, WINDOW)];
  const [, row, col] = frame.pieces[0] ?? [0, 0, 0];
  const first = (centre, span, length) => Math.max(0, Math.min(centre - (span >> 1), length - span));
  const [top, left] = [first(row, rows, height), first(col, cols, width)];
  Object.assign(canvas, { width: (cols + 0.7) * CELL, height: (rows + 0.7) * CELL });
  canvas.style.width = `${(cols + 0.7) * (Math.max(rows, cols) > 9 ? 1.9 : 3)}rem`;
  const pen = canvas.getContext("2d");
  const at = (row, col, draw) => {
    pen.save();
    pen.translate((col - left + 1.2) * CELL, (row - top + 1.2) * CELL);
    draw();
    pen.restore();
  };
  const [wall, paper, line] = ["wall", "paper", "line"].map(colour);
  for (let r = top; r < top + rows; r++) {
    at(r, left - 0.85, () => label(pen, r + 1, "faint", height > 999 ? 24 : 32));
    for (let c = left; c < left + cols; c++) {
      const letter = scene.terrain[r][c];
      if (r === top) at(top - 0.8, c, () => label(pen, c + 1, "faint", 32));
      at(r, c, () => {
        Object.assign(pen, { fillStyle: letter === "#" ? wall : paper, strokeStyle: line, lineWidth: 2 });
        pen.fillRect(-CELL / 2, -CELL / 2, CELL, CELL);
        pen.strokeRect(-CELL / 2, -CELL / 2, CELL, CELL);
        if (!"#.".includes(letter)) drawLetter(pen, letter);
      });
    }
  }
  if (frame.trail) {
    const [fromRow, fromCol, toRow, toCol] = frame.trail;
    at(fromRow, fromCol, () => drawTrail(pen, toRow - fromRow, toCol - fromCol));
  }
  for (const [letter, r, c] of frame.eaten) at(r, c, () => drawEaten(pen, letter));
  for (const [letter, r, c] of frame.pieces) at(r, c, () => drawLetter(pen, letter));
  canvas.setAttribute("aria-label", frame.pieces.map(([letter, r, c]) => `${letter} at ${r + 1},${c + 1}`).join("; "));
  return [left, top, cols, rows];
}

// The walls are drawn once for each board and colour scheme, since there may be millions.
function wallMap() {
  const map = Object.assign(document.createElement("canvas"), { width: scene.terrain[0].length, height: scene.terrain.length });
  const pen = Object.assign(map.getContext("2d"), { fillStyle: colour("line") });
  scene.terrain.forEach((row, r) => {
    for (const run of row.matchAll(/#+/g)) pen.fillRect(run.index, r, run[0].length, 1);
  });
  return map;
}

function drawOverview({ overview, walls, play }, shown, box) {
  const scale = Math.max(1, Math.floor(600 / Math.max(walls.width, walls.height)));
  const pen = Object.assign(overview, { width: walls.width * scale, height: walls.height * scale }).getContext("2d");
  pen.scale(scale, scale);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(walls, 0, 0);
  pen.fillStyle = colour("trail");
  for (let index = 0; index <= shown; index++) pen.fillRect(play.frames[index].pieces[0][2], play.frames[index].pieces[0][1], 1, 1);
  Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: Math.max(walls.width, walls.height) / 100 });
  pen.strokeRect(...box);
}

const lastStep = () => Math.max(...scene.plays.map((play) => play.frames.length - 1));

function show(wanted) {
  step = byId("slider").value = Math.max(0, Math.min(wanted, lastStep()));
  for (const view of views) {
    const moves = view.play.frames.length - 1;
    const shown = Math.min(step, moves);
    const frame = view.play.frames[shown];
    view.status.textContent = shown ? `Move ${shown} of ${moves}, ${frame.move}${ENDINGS[frame.status]}` : "Start";
    const box = drawBoard(view.board, frame);
    if (view.overview) drawOverview(view, shown, box);
    view.events.replaceChildren();
    for (const [rule, sentence] of frame.events) {
      const text = add(add(view.events, "li", sentence[0].toUpperCase() + sentence.slice(1) + "."), "p");
      add(text, "code", rule);
      text.append(": " + data.rules[rule].replaceAll("`", ""));
    }
  }
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (!playing) return;
  if (step === lastStep()) show(0);
  // However long the plan, it plays in about half a minute.
  const delay = Math.max(40, Math.min(900, 30000 / lastStep()));
  const stride = Math.max(1, Math.round((lastStep() * delay) / 30000));
  timer = setInterval(() => (step < lastStep() ? show(step + stride) : setPlaying(false)), delay);
}

function go(wanted) {
  setPlaying(false);
  show(wanted);
}

function openScene(index, wanted = 0) {
  scene = data.scenes[index];
  byId("plays").replaceChildren();
  const walls = Math.max(scene.terrain.length, scene.terrain[0].length) > WINDOW && wallMap();
  views = scene.plays.map((play) => {
    const section = add(byId("plays"), "section");
    add(section, "h2", play.title);
    const status = add(section, "p", "", "status");
    const boards = add(section, "div", "", "boards");
    const board = add(boards, "canvas");
    status.setAttribute("role", "status");
    board.setAttribute("role", "img");
    return { play, status, board, walls, overview: walls && add(boards, "canvas", "", "overview"), events: add(section, "ul") };
  });
  byId("slider").max = lastStep();
  go(wanted);
}

const actions = {
  first: () => go(0),
  back: () => go(step - 1),
  next: () => go(step + 1),
  last: () => go(Infinity),
  play: () => setPlaying(timer === null),
};
const jump = (sign) => () => go(step + sign * Math.ceil(lastStep() / 20));
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.next, End: actions.last, " ": actions.play,
  PageUp: jump(-1), PageDown: jump(1),
};

document.title = byId("title").textContent = data.title;
for (const [name, text] of data.facts) {
  add(byId("facts"), "dt", name);
  add(byId("facts"), "dd", text.trimEnd());
}
if (data.scenes.length > 0) {
  byId("player").hidden = false;
  data.scenes.forEach(({ title }) => add(byId("scene"), "option", title));
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("scene").onchange = () => openScene(byId("scene").selectedIndex);
  byId("slider").oninput = () => go(Number(byId("slider").value));
  document.onkeydown = (event) => {
    const isTheControls = event.key === " " && event.target.matches?.("button, select");
    if (!(event.key in keys) || isTheControls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  matchMedia("(prefers-color-scheme: dark)").onchange = () => openScene(byId("scene").selectedIndex, step);
  // A link may end in #7 to open at that move.
  openScene(0, Number(location.hash.slice(1)) || 0);
}
