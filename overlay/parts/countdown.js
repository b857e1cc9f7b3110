// The countdown ring. Snapshots come only on change, so it counts by itself, repainting once a second.

import { el, setText, svg } from "./dom.js";
import { minutesAndSeconds } from "./labels.js";
import { look } from "./look.js";
import { play } from "./sounds.js";

/** Amber from the first warning and red from the last. A single warning is red for its second half. */
function urgency(left, warnings) {
  if (warnings.length === 0 || left > Math.max(...warnings)) return "calm";
  return left > (warnings.length > 1 ? Math.min(...warnings) : warnings[0] / 2) ? "warning" : "danger";
}

/** `update` takes what `clock_view` makes, or null. */
export function countdownRing({ size = 88, audible = false } = {}) {
  const circle = { cx: 50, cy: 50, r: 44, pathLength: 1 };
  const arc = svg("circle.ring-arc", circle);
  const digits = el("span.ring-digits");
  const dial = svg("svg", { viewBox: "0 0 100 100" }, svg("circle.ring-track", circle), arc);
  const node = el("div.ring", { "--size": `${size}px` }, dial, digits);
  node.hidden = !look.show.clock;
  let shown;
  let timer = null;

  function draw(clock, endsAt) {
    const left = Math.max(0, (endsAt - performance.now()) / 1000);
    const whole = Math.ceil(clock.running ? left : clock.remaining);
    const level = urgency(whole, clock.warnings);
    if (audible && level !== "calm" && node.dataset.level && node.dataset.level !== level) play("warning");
    node.dataset.level = level;
    node.classList.toggle("running", clock.running && whole > 0);
    digits.classList.toggle("long", whole > 99);
    arc.style.strokeDashoffset = Math.min(1, whole / clock.seconds) - 1;
    setText(digits, whole > 99 ? minutesAndSeconds(whole) : whole);
    if (!clock.running || whole === 0) return;
    timer = setTimeout(() => node.isConnected && draw(clock, endsAt), (left % 1) * 1000 + 10);
  }

  return {
    node,
    update(clock) {
      if (clock === shown) return; // drawn again later, it would set the time back
      shown = clock;
      clearTimeout(timer);
      node.classList.toggle("off", !clock);
      if (clock) draw(clock, performance.now() + clock.remaining * 1000);
      else node.classList.remove("running");
    },
  };
}
