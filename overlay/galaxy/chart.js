// A square of the galaxy in SVG: territory, landmarks and pilots. North is up.

import { svg } from "../parts/dom.js";

const SHIP = "M0-11 8 9 0 4-8 9Z";
const STARS = 110;
const NAME = { height: 26, letter: 11.5, longest: 16, pixelsEach: 45 };

export function chart({ centre, reach, cells }, map, { size }) {
  const cell = size / (2 * reach + 1);
  const at = ([x, y]) => [size / 2 + (x - centre[0]) * cell, size / 2 - (y - centre[1]) * cell];
  const isInside = (place) => place?.every((value, axis) => Math.abs(value - centre[axis]) <= reach);
  const marker = (place, ...parts) => svg("g", { transform: `translate(${at(place)})` }, parts);
  const pilots = map.pilots.filter((pilot) => isInside(pilot.place));
  const asker = pilots.find((pilot) => pilot === map.pilots[0]);

  return svg(
    "svg.galaxy-chart",
    { width: size, height: size, viewBox: `0 0 ${size} ${size}` },
    starfield(size, centre),
    isInside([0, 0]) && marker([0, 0], svg("circle.galaxy-core", { r: (map.core_radius + 0.5) * cell })),
    axes(centre, reach, size, at),
    cells.map(([x, y, guild, legion]) => marker([x, y], territory(guild, legion, cell))),
    [[0, 0], ...Object.values(map.homes)].filter(isInside).map((place) => marker(place, gate())),
    isInside(map.comet) && marker(map.comet, comet()),
    asker && marker(asker.place, svg("circle.galaxy-you", { r: 21 })),
    [...pilots].reverse().map((pilot) => marker(pilot.place, ship(pilot.faction))),
    nameTags(pilots, at, size, asker),
  );
}

export const gate = () => svg("path.galaxy-gate", { d: "M0-12 10.4-6V6L0 12-10.4 6V-6Z" });
export const ship = (faction) => svg("path.galaxy-ship", { d: SHIP, "data-faction": faction });
export const comet = () => svg("path.galaxy-comet", { d: "M-4.5-4.5 16-16 4.5 4.5A6.4 6.4 0 1 1-4.5-4.5Z" });

// Round for the Guild and square for the Legion, so that colour is not the only sign. Size tells how many colonies.
function territory(guild, legion, cell) {
  const sides = Object.entries({ guild, legion }).filter(([, count]) => count);
  return sides.map(([faction, count], index) => {
    const isShared = sides.length > 1;
    const side = cell * (isShared ? 0.56 : Math.min(0.94, 0.5 + 0.13 * count));
    const corner = -side / 2 + (isShared ? (index - 0.5) * 0.42 * cell : 0);
    const shape = { x: corner, y: corner, width: side, height: side, rx: faction === "guild" ? side / 2 : side / 8 };
    return svg("rect.galaxy-colony", { ...shape, "data-faction": faction });
  });
}

// Decoration, the same each time for the same place.
function starfield(size, [x, y]) {
  let state = (Math.abs(x * 7919 + y * 104729) % 2147483646) + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const star = () => ({ cx: next() * size, cy: next() * size, r: 0.6 + next() ** 3 * 1.4, opacity: 0.2 + next() / 2 });
  return Array.from({ length: Math.round((STARS * size) / 500) }, () => svg("circle.galaxy-star", star()));
}

function axes(centre, reach, size, at) {
  const step = reach > 20 || size < 400 ? 10 : 5;
  return [0, 1].flatMap((axis) => {
    const marks = [];
    for (
      let value = Math.ceil((centre[axis] - reach + 2) / step) * step;
      value < centre[axis] + reach - 1;
      value += step
    ) {
      const offset = at([value, value])[axis];
      const where = axis ? { x: 6, y: offset + 6 } : { x: offset, y: size - 7, "text-anchor": "middle" };
      marks.push(
        svg("path.galaxy-axis", { d: axis ? `M0 ${offset}H${size}` : `M${offset} 0V${size}` }),
        svg("text.galaxy-figure", where, String(value)),
      );
    }
    return marks;
  });
}

// The asker is named first. A name that would cover another, or the asker's ship, is left out.
function nameTags(pilots, at, size, asker) {
  const tags = [];
  for (const pilot of pilots.slice(0, size / NAME.pixelsEach)) {
    const letters = [...pilot.name];
    const text = letters.length > NAME.longest ? `${letters.slice(0, NAME.longest - 1).join("")}…` : pilot.name;
    const half = ([...text].length * NAME.letter) / 2 + 4;
    const [shipX, shipY] = at(pilot.place);
    const x = Math.max(half, Math.min(size - half, shipX));
    const isFree = (y) =>
      y > NAME.height &&
      y < size - NAME.height &&
      tags.every((tag) => Math.abs(tag.y - y) >= NAME.height || Math.abs(tag.x - x) >= tag.half + half);
    const y = (pilot === asker ? [shipY - 29, shipY + 43] : [shipY - 17, shipY + 31]).find(isFree);
    if (y !== undefined) tags.push({ x, y, half, text, pilot });
    if (pilot === asker) tags.push({ x: shipX, y: shipY, half: 22 }, { x: shipX, y: shipY + 16, half: 22 });
  }
  return tags
    .filter((tag) => tag.text)
    .map(({ x, y, text, pilot }) =>
      svg("text.galaxy-tag", { x, y, "data-faction": pilot === asker ? null : pilot.faction }, text),
    );
}
