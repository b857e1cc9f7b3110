// Every mode but solo. Components are `{ node, update(round, view) }`.

import { el } from "../../shared/dom.js";

/** The round on stage, if it is of one of these modes. */
export function roundOnStage(view) {
  return view.battleship?.mode === "solo" ? null : view.battleship;
}

export function stagePanel() {
  return { node: el("div") };
}

export function smallPanel() {
  return { node: el("div") };
}
