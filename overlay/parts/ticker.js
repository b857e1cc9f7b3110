// The bot's latest replies, newest first. They expire here, since no snapshot comes to say so.

import { el, keyed } from "./dom.js";

/** `update` takes lines of the snapshot's `ticker`. */
export function ticker({ lines = 4, seconds = 12 } = {}) {
  const node = el("div.ticker");
  const create = (line) => ({ node: el("div.ticker-line", { "data-weight": line.weight }, el("span", line.text)) });
  const show = keyed(node, (line) => line.id, create, { fade: true });
  let timer = null;

  function update(all, waited = 0) {
    clearTimeout(timer);
    const left = (line) => seconds - line.age - waited;
    const fresh = all.filter((line) => left(line) > 0.01).slice(-lines);
    show([...fresh].reverse());
    if (fresh.length === 0) return;
    const wait = Math.min(...fresh.map(left));
    timer = setTimeout(update, wait * 1000, fresh, waited + wait);
  }

  return { node, update: (all) => update(all) };
}
