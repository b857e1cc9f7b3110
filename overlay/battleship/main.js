// Decides which of Battleship's rounds go where.

import { keyed } from "../parts/dom.js";
import { look } from "../parts/look.js";
import { idleHint, queueNote } from "./notes.js";
import { soloSmallBoard } from "./solo/small.js";
import { soloStage } from "./solo/stage.js";
import * as together from "./together/index.js";

export { sample } from "./sample.js";

const roundId = (battle) => battle.round;
const stagePanel = (battle) => (battle.mode === "solo" ? soloStage(battle) : together.stagePanel(battle));
const smallPanel = (battle) => (battle.mode === "solo" ? soloSmallBoard(battle) : together.smallPanel(battle));

export function mount(slots) {
  const showStage = keyed(slots.stage, roundId, stagePanel, { fade: true });
  const showBoards = keyed(slots.boards, roundId, smallPanel, { fade: true });
  const showHint = keyed(slots.hint, () => "hint", idleHint);
  const showChallenges = together.challengeNotes(slots.notes);
  const showQueue = keyed(slots.notes, () => "queue", queueNote, { fade: true });

  return (view, { onStage, stageFree }) => {
    const isEnabled = "battles" in view;
    const main = onStage ? (together.roundOnStage(view) ?? view.battleship) : null;
    const others = (isEnabled && look.show.small_boards ? view.battles : []).filter((it) => it.round !== main?.round);
    showStage([main], view);
    showBoards(others, view);
    showHint([isEnabled && stageFree && !view.closed && !view.paused]);
    showChallenges(view.challenges);
    showQueue([look.show.queue && view.battle_queue?.length > 0 && view.battle_queue]);
    return { showsRepliesOf: others.map(roundId) };
  };
}
