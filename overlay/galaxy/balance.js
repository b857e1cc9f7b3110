// The tug of war between the factions, by their colonies' resources.

import { el, setText } from "../parts/dom.js";
import { number } from "../parts/labels.js";

export function balanceBar() {
  const side = (faction) => {
    const [name, value] = [el("span.clipped"), el("b")];
    return { faction, name, value, node: el("div.galaxy-side", { "data-faction": faction }, name, value) };
  };
  const sides = [side("guild"), side("legion")];
  const bar = el("div.galaxy-tug");
  return {
    node: el("div.galaxy-balance", sides[0].node, bar, sides[1].node),
    update(factions) {
      for (const { faction, name, value } of sides) {
        setText(name, factions[faction].name);
        setText(value, number(factions[faction].resources));
      }
      const total = factions.guild.resources + factions.legion.resources;
      bar.style.setProperty("--share", `${total ? (100 * factions.guild.resources) / total : 50}%`);
    },
  };
}
