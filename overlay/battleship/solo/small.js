import { label } from "../../parts/labels.js";
import { smallBoard } from "../small.js";
import { resultOf } from "./result.js";

export function soloSmallBoard({ size, platform }) {
  const small = smallBoard({ size, platform, fleetCaption: label("battleship.overlay.own_waters") });
  return {
    node: small.node,
    update(battle, view) {
      const { enemy: waters, own, round } = battle;
      small.update({ ...battle, waters, fleet: own.ships, reply: view.last_replies[round], result: resultOf(battle) });
    },
  };
}
