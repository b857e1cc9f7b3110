import { svg } from "../parts/dom.js";

const BOX = { viewBox: "-15 -15 30 30" };

export function mine() {
  return svg(
    "svg.mines-mine",
    BOX,
    svg("path", { d: "M0-11V11M-11 0H11M-7.5-7.5l15 15M7.5-7.5l-15 15" }),
    svg("circle", { r: 7.5 }),
    svg("circle.mines-glint", { cx: -2.6, cy: -2.6, r: 2 }),
  );
}

export function flag() {
  return svg(
    "svg.mines-flag",
    BOX,
    svg("path.mines-pole", { d: "M-5-10V10M-9 10H1" }),
    svg("path.mines-cloth", { d: "M-5-11 11-4-5 3Z" }),
  );
}

export function ball() {
  return [svg("circle", { r: 1, fill: "currentColor" }), svg("circle.mines-glint", { cx: -0.35, cy: -0.35, r: 0.22 })];
}

export function heart() {
  return svg("svg.mines-heart", BOX, svg("path", { d: "M0 12C-20-1-9-18 0-7 9-18 20-1 0 12Z" }));
}

/** A star that gains a point and some size with each tier, from 1 to 5. */
export function diggerBadge(tier) {
  const points = 3 + Math.max(1, tier);
  const corners = Array.from({ length: points * 2 }, (_, corner) => {
    const [angle, radius] = [(corner * Math.PI) / points, (7.5 + tier * 1.5) * (corner % 2 ? 0.58 : 1)];
    return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  const star = svg("polygon", { points: corners.join(" ") });
  return svg("svg.mines-badge", { ...BOX, "data-tier": tier }, star, svg("circle", { r: 1.5 + tier * 0.6 }));
}
