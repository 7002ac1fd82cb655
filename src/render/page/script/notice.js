// Shows a one-line message at the bottom of the web page when the reader asks for something that is not there, such as
// a link to a missing case or a move number that is too high.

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
