// One line that says why the page could not go where it was asked to.

import { add } from "./dom.js";

const notice = Object.assign(add(document.body, "p", "", "notice"), { role: "alert", hidden: true });

export function notify(text) {
  notice.replaceChildren(text);
  add(notice, "button", "Close").onclick = dismiss;
  notice.hidden = false;
}

export function dismiss() {
  notice.hidden = true;
}
