// Handles the keyboard shortcuts for stepping through moves on the web page. Left and right work whenever a player is
// in sight. Keys that normally scroll the page, such as space and Page Down, are taken only if a player in sight has
// the focus.

import { players } from "./player.js";

const jump = (player) => Math.ceil(player.last / 20);
const ANYWHERE = {
  ArrowLeft: (player) => player.go(player.step - 1),
  ArrowRight: (player) => player.go(player.step + 1),
};
const WITH_FOCUS = {
  ...ANYWHERE,
  Home: (player) => player.go(0),
  End: (player) => player.go(player.last),
  PageUp: (player) => player.go(player.step - jump(player)),
  PageDown: (player) => player.go(player.step + jump(player)),
  " ": (player) => player.toggle(),
};

/** Whether the focused element needs this key for itself. The list of cases keeps those that go up and down. */
function isKeptBy(target, key) {
  if (target.matches("select")) return !["ArrowLeft", "ArrowRight", " "].includes(key);
  if (target.matches("button, summary")) return key === " ";
  return target.closest("[type=number], textarea, pre, .scrolls") !== null;
}

export function onKey(event) {
  const { key, target } = event;
  const inSight = players.filter((player) => player.isInSight());
  const focused = inSight.find(({ element }) => element.contains(target));
  const [player, action] = focused ? [focused, WITH_FOCUS[key]] : [inSight[0], ANYWHERE[key]];
  if (!action || !player || isKeptBy(target, key) || event.altKey || event.ctrlKey || event.metaKey) return;
  // The slider's own handling is always prevented, since it would step even with Shift held.
  if (!event.shiftKey || target === player.controls.slider) event.preventDefault();
  if (!event.shiftKey) action(player);
}
