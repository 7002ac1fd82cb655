// Builds the controls with which the reader steps through moves on the web page: the buttons, the slider, the list of
// cases, and the fields for typing the number of a case or a move.

import { add } from "./dom.js";
import { notify } from "./notice.js";

export class Controls {
  constructor(parent, player) {
    Object.assign(this, { player, element: add(parent, "div", "", "controls") });
    this.addCases(add(this.element, "div", "", "cases"));
    const buttons = add(this.element, "div", "", "buttons");
    const actions = {
      First: () => player.go(0),
      Back: () => player.go(player.step - 1),
      Play: () => player.toggle(),
      Next: () => player.go(player.step + 1),
      Last: () => player.go(player.last),
    };
    for (const [name, onclick] of Object.entries(actions)) {
      Object.assign(add(buttons, "button", name), { onclick, name: name.toLowerCase() });
    }
    this.playButton = buttons.querySelector("[name=play]");
    const place = add(this.element, "div", "", "place");
    this.slider = Object.assign(add(place, "input"), { type: "range", ariaLabel: "Move" });
    this.slider.oninput = () => player.go(this.slider.valueAsNumber);
    this.moveField = this.addField(place, "move", 0, (number) => player.go(number));
    // The focus goes back to the player, since a control that kept it would take the next press of the space bar.
    this.element.onclick = ({ detail, target }) => {
      if (detail > 0 && target.matches("button, [type=range]")) player.focus();
    };
  }

  addCases(group) {
    const { player } = this;
    group.hidden = player.scenes.length < 2;
    this.list = Object.assign(add(group, "select"), { ariaLabel: "Case" });
    for (const { title } of player.scenes) add(this.list, "option", title);
    // Up and Down pass through many cases on the way to one, so only the first change adds to the history.
    let [isByKey, hasPassed] = [false, false];
    const stopPassing = () => {
      [isByKey, hasPassed] = [false, false];
    };
    Object.assign(this.list, { onpointerdown: stopPassing, onblur: stopPassing });
    player.addEventListener("step", () => {
      hasPassed = false;
    });
    this.list.onkeydown = () => {
      isByKey = true;
    };
    this.list.onchange = () => {
      player.pick(this.list.selectedIndex, hasPassed);
      hasPassed = isByKey;
      if (!isByKey) player.focus();
    };
    this.caseField = this.addField(group, "case", 1, (number) => player.pick(number - 1, false));
    this.caseField.max = player.scenes.length;
  }

  /** `go` is called with a number that is typed, if there is such a case or move. */
  addField(parent, name, min, go) {
    const label = add(parent, "label", `Go to ${name} `);
    const field = Object.assign(add(label, "input"), { type: "number", name, min, required: true });
    const read = () => {
      if (field.validity.valid) go(field.valueAsNumber);
      else notify(`Type the number of a ${name}, from ${min} to ${field.max}.`);
    };
    field.onchange = read;
    field.onfocus = () => field.select();
    field.onkeydown = ({ key }) => {
      // Leaving the field submits what was typed, and lets the arrow keys step through moves again.
      if (key === "Enter") this.player.focus();
    };
    return field;
  }

  show(index, step, last) {
    this.list.selectedIndex = index;
    this.caseField.value = index + 1;
    for (const input of [this.slider, this.moveField]) Object.assign(input, { max: last, value: step });
  }
}
