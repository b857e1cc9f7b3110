// The players and the high scores.

import { el, keyed, setText } from "../parts/dom.js";
import { number } from "../parts/labels.js";
import { planet, wreck } from "./drawings.js";

function playerRow({ name, alive }) {
  const [place, kills] = [el("span.war-place"), el("b")];
  const node = el("div.war-player", place, alive ? planet(name) : wreck(name), el("div.clipped", name), kills);
  node.classList.toggle("out", !alive);
  return {
    node,
    update(player, phase) {
      setText(place, phase === "results" ? `${player.place}.` : "");
      setText(kills, phase === "lobby" ? "" : number(player.kills));
      node.classList.toggle("won", Boolean(player.won));
    },
  };
}

// Names need not be unique: a YouTube name can be shared, and all hidden names read alike.
function withKeys(players) {
  const seen = new Map();
  return players.map((player) => {
    const look = `${player.name} ${player.alive}`;
    seen.set(look, (seen.get(look) ?? 0) + 1);
    return { ...player, key: `${look} ${seen.get(look)}` };
  });
}

export function roster() {
  const node = el("div.war-roster");
  const show = keyed(node, (player) => player.key, playerRow);
  return {
    node,
    update({ players, phase }) {
      node.classList.toggle("crowded", players.length > (phase === "lobby" ? 24 : 12));
      show(withKeys(players), phase);
    },
  };
}

export function highScores(words) {
  const node = el("div.war-scores");
  const show = keyed(node, JSON.stringify, (scores) => {
    const entries = scores.map(({ name, wins }) => el("div.war-score", el("div.clipped", name), el("b", number(wins))));
    return { node: el("div.war-line", el("div.caption", words.high_scores), entries) };
  });
  return { node, update: (now) => show([now.high_scores?.length > 0 && now.high_scores]) };
}
