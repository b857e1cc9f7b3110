// Galaxy has a strip of its own, and borrows the stage for its map while no game holds it.

import { keyed } from "../parts/dom.js";
import { mapPanel } from "./map.js";
import { strip } from "./strip.js";

export function mount(slots) {
  const showStrip = keyed(slots.strip, () => "strip", strip);
  const showMap = keyed(slots.stage, (galaxy) => galaxy.map.asked_at, mapPanel, { fade: true });

  return (view, { stageFree }) => {
    showStrip([view.galaxy], view.ticker);
    showMap([stageFree && view.galaxy?.map && view.galaxy]);
  };
}
