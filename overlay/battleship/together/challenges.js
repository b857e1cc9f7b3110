// Challenges that wait for an answer. A chat that the bot cannot write to learns of them only here.

import { countdownRing } from "../../parts/countdown.js";
import { el, keyed, setText } from "../../parts/dom.js";
import { platformMark } from "../../parts/parts.js";
import { word } from "./frame.js";

const keyOf = ({ platform, name, rival, stake }) => JSON.stringify([platform, name, rival, stake]);

function challenge({ platform, name, rival, stake }) {
  const [ring, command] = [countdownRing({ size: 42 }), el("span.command")];
  const node = el(
    "div.pill.together-challenge",
    ring.node,
    platformMark(platform),
    el("span.clipped", word(rival ? "challenge" : "open_challenge", { who: name, rival })),
    stake > 0 && el("span.together-stake", word("stake", { stake })),
    command,
  );
  return {
    node,
    update({ clock }, isOneOfSeveral) {
      ring.update(clock);
      setText(command, word("accept_command", { who: isOneOfSeveral ? name : "" }).trim());
    },
  };
}

/** Keeps a pill in `slot` for each challenge, and returns the function that takes the snapshot's `challenges`. */
export function challengeNotes(slot) {
  const show = keyed(slot, keyOf, challenge, { fade: true });
  const showMore = keyed(slot, String, (count) => ({ node: el("div.pill", word("more_challenges", { count })) }));
  return ({ length, first } = { length: 0, first: [] }) => {
    show(first, length > 1);
    showMore([length > first.length && length - first.length]);
  };
}
