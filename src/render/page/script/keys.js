// The keyboard. Keys that scroll a page are left to do so, unless a player has the focus.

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

function isInSight({ element }) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

export function onKey(event) {
  const { key, target } = event;
  const focused = players.find(({ element }) => element.contains(target));
  const action = (focused ? WITH_FOCUS : ANYWHERE)[key];
  const player = focused ?? players.find(isInSight);
  const isTheTargets = target.matches(key === " " ? "button, select" : "select, textarea, pre, .scrolls");
  if (!action || !player || isTheTargets || event.altKey || event.ctrlKey || event.metaKey) return;
  // The slider would step by itself, even with Shift.
  if (!event.shiftKey || target === player.slider) event.preventDefault();
  if (!event.shiftKey) action(player);
}
