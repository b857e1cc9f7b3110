// The standings in one line, and Galaxy's latest answers.

import { el } from "../parts/dom.js";
import { label } from "../parts/labels.js";
import { look } from "../parts/look.js";
import { prompt } from "../parts/parts.js";
import { ticker } from "../parts/ticker.js";
import { balanceBar } from "./balance.js";

const PACE_MS = 700;

/** Keeps a pair of coordinates on one line. */
const unbroken = (text) => text.replace(/(\d,) (?=-?\d)/g, "$1\u00a0");

export function strip() {
  const balance = balanceBar();
  const answers = ticker();
  const title = el("span.galaxy-name", label("galaxy.overlay.title"));
  const head = el("div.pill.galaxy-head", title, balance.node, look.show.prompt && prompt("galaxy.overlay.invite"));
  let [lines, receivedAt, newestShown, pause] = [[], 0, 0, null];

  // Answers that come in a burst enter one by one, so that each is seen.
  function showMore() {
    const next = pause === null && lines.find((line) => line.id > newestShown);
    if (next) {
      newestShown = next.id;
      pause = setTimeout(() => {
        pause = null;
        showMore();
      }, PACE_MS);
    }
    const waited = (performance.now() - receivedAt) / 1000;
    answers.update(
      lines
        .filter((line) => line.id <= newestShown)
        .map((line) => ({ ...line, text: unbroken(line.text), age: line.age + waited })),
    );
  }

  return {
    node: el("div.galaxy-strip", { "data-idle": look.show.idle_hint ? "shown" : "hidden" }, answers.node, head),
    update(galaxy, allLines) {
      balance.update(galaxy.factions);
      [lines, receivedAt] = [allLines.filter((line) => line.game === "galaxy"), performance.now()];
      showMore();
    },
  };
}
