// The map: the Core, the asker's surroundings, the top pilots, and the whole galaxy as a ribbon.

import { el, keyed, svg } from "../parts/dom.js";
import { label, number } from "../parts/labels.js";
import { balanceBar } from "./balance.js";
import { chart, comet, gate, ship } from "./chart.js";

export function mapPanel({ era }) {
  const balance = balanceBar();
  const body = el("div");
  const title = el(
    "div.title",
    label("galaxy.overlay.title"),
    el("span.caption", label("galaxy.overlay.era", { era })),
  );
  // Drawn anew only if it changes, as when a name is withdrawn.
  const draw = keyed(body, (galaxy) => JSON.stringify(galaxy.map), drawing);
  return {
    node: el("div.panel.galaxy-map", el("div.panel-head", title, balance.node), body),
    update(galaxy) {
      balance.update(galaxy.factions);
      draw([galaxy]);
    },
  };
}

function drawing({ map, factions }) {
  const [asker] = map.pilots;
  const isHome = String(map.nearby.centre) === String(map.homes[asker.faction]);
  const nearby = isHome
    ? label("galaxy.overlay.home", { faction: factions[asker.faction].name })
    : label("galaxy.overlay.nearby", { name: asker.name });
  const key = (mark, name) =>
    el("span", svg("svg", { viewBox: "-14 -16 32 32" }, mark), label(`galaxy.overlay.${name}`));
  const legend = el(
    "div.galaxy-legend",
    key(gate(), "gate"),
    map.comet && key(comet(), "comet"),
    key(ship(), "pilots"),
  );
  const core = el(
    "div",
    el("div.galaxy-over.caption", el("span", label("galaxy.overlay.core")), legend),
    chart(map.core, map, { size: 560 }),
  );
  const aside = el(
    "div.galaxy-aside",
    el("div.galaxy-over.caption", el("span.clipped", nearby)),
    chart(map.nearby, map, { size: 340 }),
    el(
      "div.galaxy-over.caption",
      el("span", label("galaxy.overlay.leaders")),
      el("span", label("galaxy.overlay.resources")),
    ),
    map.leaders.map(leader),
  );
  return { node: el("div.galaxy-sheets", core, aside, ribbon(map, asker)) };
}

function leader({ name, faction, resources }, index) {
  const parts = [el("i", number(index + 1)), el("span.clipped", name), el("b", number(resources))];
  return el("div.galaxy-leader", { "data-faction": faction }, parts);
}

function ribbon(map, asker) {
  const across = (x) => `${50 + (50 * x) / map.radius}%`;
  const stop = (x, faction) => el("span.galaxy-stop", { "--at": across(x), "data-faction": faction });
  const [x, y] = asker.place;
  return el(
    "div.galaxy-ribbon",
    el("span.galaxy-pin", { "--at": across(x) }, el("span.clipped", asker.name), el("b", `(${x}, ${y})`)),
    Object.entries(map.homes).map(([faction, [homeX]]) => stop(homeX, faction)),
    stop(0),
    el("span.galaxy-needle", { "--at": across(x) }),
  );
}
