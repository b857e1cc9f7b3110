// One half of the stage: a caption with the last shot, the waters, and the roster.

import { el, setText } from "../parts/dom.js";
import { label } from "../parts/labels.js";
import { look } from "../parts/look.js";
import { board, stageCell } from "./board.js";
import { roster } from "./roster.js";

/** Gives `update(waters)`, and its board as `sea`. */
export function side({ size, caption, fogged = false, withRoster = true }) {
  const sea = board({ size, cell: stageCell(size), fogged, audible: true });
  const ships = roster();
  const call = el("div.side-call");
  const head = el("div.side-head", el("div.caption.clipped", caption), call);
  ships.node.hidden = !withRoster;

  return {
    node: el("div.side", head, sea.node, ships.node),
    sea,
    update(waters) {
      const mark = look.show.last_shot && waters.shots[waters.last];
      sea.update(waters);
      ships.update(waters.ships);
      call.dataset.call = mark || "";
      setText(call, mark ? `${waters.last} ${label(`battleship.overlay.${mark}`)}` : "");
    },
  };
}
