// Keeps the page's URL in step with what is shown, so that links and the Back button work. The part after `#` names a
// move (`#case-4-move-7`), a case (`#case-4`), a section by its id, or a move of the first case (`#7`).

import { dismiss, notify } from "./notice.js";
import { players } from "./player.js";

/** Browsers refuse more than about a hundred changes of address in ten seconds. */
const MOST_CHANGES = 50;
const changes = [];
let postponed;

function record(player, method) {
  dismiss();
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

/** Finds what a name refers to: a player with a scene and perhaps a move, or an element. Null if it is nothing. */
function findPlace(name) {
  const [, id, digits] = name.match(/^(.*?)(?:(?:^|-move-)(\d+))?$/);
  const move = digits && Number(digits);
  for (const player of players) {
    const index = id === "" && digits ? 0 : player.scenes.findIndex((scene) => scene.id === id);
    if (index >= 0) return { player, index, move };
  }
  const element = name && document.querySelector("main").querySelector(`#${CSS.escape(name)}`);
  return element ? { element } : null;
}

/** Like `findPlace`, but it ignores punctuation that was copied with a link, and tells the reader of a bad name. */
function readPlace(name) {
  const bare = name.replace(/(?:%\w\w|\W)+$/, "");
  const [exact, near] = [findPlace(name), findPlace(bare)];
  if (name && !exact) {
    const cases = players[0]?.scenes.length > 1 ? ` Its last case is ${players[0].scenes.length}.` : "";
    const instead = near ? ` It shows #${bare} instead.` : `${cases} It shows its beginning instead.`;
    notify(`This page has no #${name.slice(0, 60)}.${instead}`);
  }
  return exact ?? near ?? {};
}

/** Scrolls to an element and gives it the focus, so that the keyboard goes on from there. */
function moveFocus(element) {
  const isRow = element.matches("tr");
  element.scrollIntoView({ block: isRow ? "center" : "start" });
  const target = isRow ? [...element.querySelectorAll("a")].at(-1) : Object.assign(element, { tabIndex: -1 });
  target.focus({ preventScroll: true });
}

/** Shows what the URL names. Everything else is reset to how it looks on a first visit. */
function follow() {
  dismiss();
  clearTimeout(postponed);
  const { player, index, move, element } = readPlace(location.hash.slice(1));
  for (const other of players) if (other !== player) other.open(0);
  player?.open(index, move);
  if (move > player?.last) notify(`The last move here is ${player.last}, so that one is shown.`);
  // After Back, the focus returns to the link by which the reader left.
  const link = document.links[history.state?.link];
  if (link) link.focus();
  else if (element) moveFocus(element);
  else if (player) {
    player.focus();
    player.reveal();
  } else document.activeElement.blur();
}

export function followAddress() {
  for (const player of players) {
    // Only a change of case adds to the history, so Back returns to the previous case and not the previous move.
    player.addEventListener("scene", () => record(player, "pushState"));
    player.addEventListener("step", () => record(player, "replaceState"));
  }
  [...document.links].forEach((element, link) => {
    element.onclick = () => history.replaceState({ link }, "");
  });
  addEventListener("hashchange", follow);
  follow();
}
