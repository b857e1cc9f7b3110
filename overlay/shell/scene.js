// The slots that games draw in, and the shell's own parts around them.

import { el, flash, setText } from "../parts/dom.js";
import { label } from "../parts/labels.js";
import { look } from "../parts/look.js";
import { ticker } from "../parts/ticker.js";
import { keepFitted } from "./fit.js";
import { build } from "./page.js";

const HINT_MS = 8000;

export function openScene(games) {
  const slots = {
    stage: el("div.slot-stage"),
    boards: el("div.slot-boards"),
    strip: el("div.slot-strip"),
    hint: el("div.slot-hint"),
    notes: el("div.slot-notes"),
  };
  const status = el("div.pill.status");
  const replies = ticker();
  slots.notes.append(status);
  slots.boards.hidden = !look.show.small_boards;
  slots.hint.hidden = !look.show.idle_hint;
  replies.node.hidden = !look.show.ticker;

  const main = el("div.scene-main", slots.stage, slots.hint, slots.notes, replies.node);
  const scene = el("div.scene", main, slots.boards);
  const canvas = el("div.canvas", scene, slots.strip);
  document.body.append(canvas);
  const stopFitting = keepFitted(canvas, scene, slots.strip);
  const mounted = games.map((game) => ({ name: game.name, render: guarded(() => game.mount(slots)) }));

  return {
    render(view) {
      const state = ["paused", "practice"].find((name) => view[name]);
      status.hidden = !state;
      setText(status, state ? label(`overlay.${state}`) : "");
      const answered = mounted.flatMap(({ name, render }) => {
        const place = { onStage: build.alone || view.stage === name, stageFree: build.alone || view.stage === null };
        return guarded(() => render?.(view, place)?.showsRepliesOf) ?? [];
      });
      replies.update(view.ticker.filter((line) => belongsInTicker(line, answered)));
    },
    hint(name) {
      flash(main, el("div.pill.click-hint", label(`overlay.${name}`)), HINT_MS);
    },
    close() {
      stopFitting();
      canvas.remove();
    },
  };
}

// Routine replies that a small board already shows would crowd out everything else.
function belongsInTicker(line, answeredRounds) {
  const isShownElsewhere = answeredRounds.includes(line.round) && ["move", "warning"].includes(line.weight);
  return line.in_ticker && !isShownElsewhere && !build.others.includes(line.game);
}

// One game's fault must not blank the others.
function guarded(work) {
  try {
    return work();
  } catch (error) {
    reportError(error);
  }
}
