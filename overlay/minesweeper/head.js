// The title, the lives, the mines left and the time.

import { el, keyed, setText } from "../parts/dom.js";
import { label, minutesAndSeconds, number } from "../parts/labels.js";
import { stat } from "../parts/parts.js";
import { heart, mine } from "./drawings.js";

const MOST_HEARTS = 5;

function lives() {
  const hearts = el("div.stat-value.mines-hearts");
  const show = keyed(hearts, String, ([left, lost]) => {
    if (left + lost > MOST_HEARTS) return { node: el("div", heart(), number(left)) };
    const row = Array.from({ length: left + lost }, heart);
    for (const spent of row.slice(left)) spent.classList.add("lost");
    return { node: el("div", row) };
  });
  return {
    node: el("div.stat", hearts, el("div.caption", label("minesweeper.overlay.lives"))),
    update: (now) => show([[now.lives, now.lives_lost]]),
  };
}

/** Snapshots come only on change, so it counts by itself, repainting once a second. */
function stopwatch() {
  const face = stat(label("minesweeper.overlay.time"));
  let timer = null;

  function draw(seconds, running) {
    face.update(minutesAndSeconds(seconds));
    if (!running) return;
    const since = performance.now();
    const tick = () => face.node.isConnected && draw(seconds + (performance.now() - since) / 1000, true);
    timer = setTimeout(tick, 1010 - (seconds % 1) * 1000);
  }

  return {
    node: face.node,
    update({ seconds, running }) {
      clearTimeout(timer);
      draw(seconds, running);
    },
  };
}

export function head() {
  const about = el("div.caption.clipped");
  const [hearts, mines, time] = [lives(), stat(label("minesweeper.overlay.mines")), stopwatch()];
  const name = el("div.mines-name", el("div.title.clipped", label("minesweeper.overlay.title")), about);
  return {
    node: el("div.mines-head", el("div.mines-emblem", mine()), name, hearts.node, mines.node, time.node),
    update(now) {
      const best = now.best_seconds !== null && { time: minutesAndSeconds(now.best_seconds) };
      const facts = [
        now.preset,
        now.no_guess && label("minesweeper.overlay.no_guess"),
        best && label("minesweeper.overlay.best", best),
      ];
      setText(about, facts.filter(Boolean).join(" · "));
      hearts.update(now);
      mines.update(number(now.result === "won" ? 0 : now.flags_left));
      time.update(now.time);
    },
  };
}
