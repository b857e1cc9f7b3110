// One snapshot holds a whole exchange. This tells it in order: the player's shot, then the reply and the result.

const BEAT_MS = 900;

const shotCount = (waters) => Object.keys(waters.shots).length;
const sunkCount = (waters) => waters.ships.filter((ship) => ship.sunk).length;

/** Wraps a function that draws a battle. */
export function withBeat(draw) {
  let latest = null;
  let before = null;
  let timer = null;

  function finishExchange() {
    before = null;
    draw(latest);
  }

  return (battle) => {
    if (latest && shotCount(battle.enemy) > shotCount(latest.enemy)) {
      before = latest;
      clearTimeout(timer);
      timer = setTimeout(finishExchange, BEAT_MS);
    }
    latest = battle;
    if (!before) return draw(battle);
    const net = sunkCount(battle.own) > sunkCount(before.own) ? before.net : battle.net;
    draw({ ...battle, own: before.own, net, result: null });
  };
}
