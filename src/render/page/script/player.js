// The controls that step through a scene, or through one of several.

import { legend } from "./board.js";
import { add, clamp } from "./dom.js";
import { View } from "./view.js";

/** However long a plan is, it plays in about so many milliseconds. */
const PLAYING_TIME = 30000;
const HINT =
  "Left and right arrows step. Once you have clicked or tabbed here, space plays, " +
  "Page Up and Page Down jump, and Home and End go to the ends.";

/** Every player on the page, in order. */
export const players = [];

/** It sends `step` and `scene` when the reader has chosen another one. */
export class Player extends EventTarget {
  constructor(parent, scenes) {
    super();
    Object.assign(this, { scenes, timer: null, element: add(parent, "div", "", "player") });
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: "Player" });
    this.addControls(add(this.element, "div", "", "controls"));
    this.plays = add(this.element, "div", "", "plays");
    this.hint = add(this.element, "p", "", "faint");
    this.open(0);
    players.push(this);
  }

  addControls(controls) {
    this.list = Object.assign(add(controls, "select"), { ariaLabel: "Case", hidden: this.scenes.length < 2 });
    for (const { title } of this.scenes) add(this.list, "option", title);
    this.list.onchange = () => {
      this.open(this.list.selectedIndex);
      this.dispatchEvent(new Event("scene"));
    };
    const actions = {
      First: () => this.go(0),
      Back: () => this.go(this.step - 1),
      Play: () => this.toggle(),
      Next: () => this.go(this.step + 1),
      Last: () => this.go(this.last),
    };
    for (const [name, onclick] of Object.entries(actions)) {
      Object.assign(add(controls, "button", name), { onclick, name: name.toLowerCase() });
    }
    this.playButton = controls.querySelector("[name=play]");
    this.slider = Object.assign(add(controls, "input"), { type: "range", ariaLabel: "Move" });
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    // A control that kept the focus after a click would take the next space for itself.
    controls.onclick = ({ detail, target }) => {
      if (detail > 0 && target.matches("button, input")) this.element.focus({ preventScroll: true });
    };
  }

  /** With no `step`, a scene opens at its first wrong move, or else at its start. */
  open(index, step) {
    this.stop();
    if (this.scene !== this.scenes[index]) {
      this.scene = this.scenes[index];
      this.plays.replaceChildren();
      this.views = this.scene.plays.map(
        (play) => new View(this.plays, this.scene, play, (to) => this.go(to)),
      );
      this.last = Math.max(...this.views.map((view) => view.last));
      this.slider.max = this.last;
      this.hint.textContent = `${legend(this.scene.terrain, this.views[0].frames.at(0))} ${HINT}`;
    }
    this.list.selectedIndex = index;
    this.show(step ?? this.scene.plays[0].wrong ?? 0);
  }

  show(step) {
    this.step = clamp(step, 0, this.last);
    this.slider.value = this.step;
    for (const view of this.views) view.show(this.step);
  }

  go(step) {
    this.stop();
    this.advance(step);
  }

  advance(step) {
    this.show(step);
    this.dispatchEvent(new Event("step"));
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
  }

  toggle() {
    if (this.timer !== null) {
      this.stop();
      return;
    }
    if (this.step === this.last) this.advance(0);
    const delay = clamp(PLAYING_TIME / this.last, 40, 900);
    const stride = Math.max(1, Math.round((this.last * delay) / PLAYING_TIME));
    this.playButton.textContent = "Pause";
    this.timer = setInterval(() => {
      this.advance(this.step + stride);
      if (this.step === this.last) this.stop();
    }, delay);
  }
}
