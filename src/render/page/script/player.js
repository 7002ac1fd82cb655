// The player: the part of the web page that steps through a plan move by move, by hand or on a timer. It shows one
// scene (a board with one or two plans) at a time, and can switch between the scenes of several cases.

import { legend } from "./board.js";
import { Controls } from "./controls.js";
import { add, clamp } from "./dom.js";
import { View } from "./view.js";

/** A long plan is sped up so that it plays in about this many milliseconds. */
const PLAYING_TIME = 30000;
const HINT =
  "Left and right arrows step. Once you have clicked or tabbed here, space plays, " +
  "Page Up and Page Down jump, and Home and End go to the ends.";

/** Every player on the page, in order. */
export const players = [];

/** A player sends the event `scene` when the reader picks another case, and `step` for any smaller change. */
export class Player extends EventTarget {
  constructor(parent, scenes) {
    super();
    Object.assign(this, { scenes, timer: null, element: add(parent, "div", "", "player") });
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: "Player" });
    this.controls = new Controls(this.element, this);
    this.plays = add(this.element, "div", "", "plays");
    this.hint = add(this.element, "p", "", "faint");
    this.open(0);
    players.push(this);
  }

  /** With no `step`, a scene opens at its marked move, or else at its start. */
  open(index, step) {
    this.stop();
    if (this.index !== index) {
      Object.assign(this, { index, scene: this.scenes[index] });
      this.plays.replaceChildren();
      this.views = this.scene.plays.map(
        (play) => new View(this.plays, this.scene, play, (to) => this.go(to)),
      );
      this.last = Math.max(...this.views.map((view) => view.last));
      this.hint.textContent = `${legend(this.scene.terrain, this.views[0].frames.at(0))} ${HINT}`;
    }
    this.show(step ?? this.scene.plays[0].wrong ?? 0);
  }

  pick(index, isPassing) {
    this.open(index);
    this.dispatchEvent(new Event(isPassing ? "step" : "scene"));
  }

  show(step) {
    this.step = clamp(step, 0, this.last);
    this.controls.show(this.index, this.step, this.last);
    for (const view of this.views) view.show(this.step);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Whether the controls or a board are on the screen, so that the reader would see what a key does. */
  isInSight() {
    const bottom = Math.max(...this.views.map((view) => view.span().bottom));
    return this.element.getBoundingClientRect().top < innerHeight && bottom > 0;
  }

  /** Scrolls, if need be, until the move's number, the board and what happened are in sight together. */
  reveal() {
    const ceiling = this.controls.element.getBoundingClientRect().bottom;
    const isCut = ({ top, bottom }) => top < Math.max(ceiling, 0) - 1 || bottom > innerHeight;
    if (this.views.some((view) => isCut(view.span()))) this.element.scrollIntoView();
  }

  go(step) {
    this.stop();
    this.advance(step);
    this.reveal();
  }

  advance(step) {
    this.show(step);
    this.dispatchEvent(new Event("step"));
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.controls.playButton.textContent = "Play";
  }

  toggle() {
    if (this.timer !== null) {
      this.stop();
      return;
    }
    if (this.step === this.last) this.advance(0);
    const delay = clamp(PLAYING_TIME / this.last, 40, 900);
    const stride = Math.max(1, Math.round((this.last * delay) / PLAYING_TIME));
    this.controls.playButton.textContent = "Pause";
    this.reveal();
    this.timer = setInterval(() => {
      this.advance(this.step + stride);
      if (this.step === this.last) this.stop();
    }, delay);
  }
}
