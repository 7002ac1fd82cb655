// The entry point of the web page's script, which builds the page from its JSON data. Items that have a `kind` are
// blocks of a report. The others are solved cases, which all share one player for stepping through their moves.

import { followAddress } from "./address.js";
import { addBlocks } from "./blocks.js";
import { add, head, items } from "./dom.js";
import { onKey } from "./keys.js";
import { Player } from "./player.js";

const main = add(document.body, "main");
document.title = add(main, "h1", head.title).textContent;
const cases = items.filter((item) => !item.kind);
if (cases.length === 1 && cases[0].title) add(main, "p", cases[0].title);
if (cases.length > 0) new Player(main, cases);
if (items.length === 0) add(main, "p", "The file has no cases.");
addBlocks(
  main,
  items.filter((item) => item.kind),
);
document.addEventListener("keydown", onKey);
followAddress();
