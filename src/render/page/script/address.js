// The address names a place: `#case-4-move-7`, `#case-4`, a section's id, or `#7` for that move of the first scene.

import { players } from "./player.js";

/** Browsers refuse more than about a hundred changes of address in ten seconds. */
const MOST_CHANGES = 50;
const changes = [];
let postponed;

function record(player, method) {
  clearTimeout(postponed);
  while (changes[0] < Date.now() - 10000) changes.shift();
  if (method === "replaceState" && changes.length >= MOST_CHANGES) {
    postponed = setTimeout(() => change(player, method), 250);
  } else {
    change(player, method);
  }
}

function change({ scene, step }, method) {
  changes.push(Date.now());
  history[method](null, "", `#${scene.id}-move-${step}`);
}

/** Whatever the address does not name is shown as on a first visit. */
function follow() {
  clearTimeout(postponed);
  const [, id, move] = location.hash.match(/^#?(.*?)(?:(?:(?<=^#)|-move-)(\d+))?$/);
  for (const player of players) {
    const index =
      id === "" && player === players[0] ? 0 : player.scenes.findIndex((scene) => scene.id === id);
    player.open(Math.max(index, 0), index >= 0 && move ? Number(move) : undefined);
    if (index >= 0 && (id || move)) player.element.scrollIntoView({ block: "nearest" });
  }
  document.querySelector(`section[id="${CSS.escape(id)}"]`)?.scrollIntoView();
}

export function followAddress() {
  for (const player of players) {
    // Back returns to the case before, and not to the move before.
    player.addEventListener("scene", () => record(player, "pushState"));
    player.addEventListener("step", () => record(player, "replaceState"));
  }
  addEventListener("hashchange", follow);
  follow();
}
