// The pills beside the stage: how to play, and who is waiting.

import { el, setText, svg } from "../parts/dom.js";
import { label } from "../parts/labels.js";
import { prompt } from "../parts/parts.js";

const NAMES_SHOWN = 3;

export function idleHint() {
  const anchor = "M12 8v13M8 11h8M4 14q1 7 8 7t8-7M12 8a2.5 2.5 0 1 0-.01 0";
  const icon = svg("svg.battleship-anchor", { viewBox: "0 0 24 24" }, svg("path", { d: anchor }));
  return { node: el("div.pill.battleship-hint", icon, prompt("battleship.overlay.hint")) };
}

export function queueNote() {
  const text = el("span.clipped");
  return {
    node: el("div.pill.battleship-queue", text),
    update(queue) {
      const names = queue.names.slice(0, NAMES_SHOWN);
      const more = queue.length - names.length;
      setText(text, label(`battleship.overlay.${more ? "queue_more" : "queue"}`, { names: names.join(", "), more }));
    },
  };
}
