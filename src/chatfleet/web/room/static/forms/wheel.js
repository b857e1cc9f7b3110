// A colour wheel of our own, since OBS's docks cannot be relied on to open the browser's.
import { element } from "../lib/dom.js";

const ARROWS = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, 0.05], ArrowDown: [0, -0.05] };

/** A swatch that opens a wheel. `read` gives the colour in force, and `pick` takes a new one. */
export function colourWheel(label, read, pick) {
  let hsv = toHsv(read());
  const swatch = element("button", { type: "button", class: "swatch", "aria-label": `Colour wheel: ${label}` });
  const marker = element("i");
  const disc = element(
    "div",
    { class: "disc", tabindex: 0, role: "slider", "aria-label": "Hue and saturation" },
    marker,
  );
  const brightness = element("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": "Brightness" });
  const popup = element("div", { class: "wheel", tabindex: -1, hidden: true }, disc, brightness);
  const holder = element("div", { class: "wheel-holder" }, swatch, popup);

  function update() {
    if (toHex(hsv) !== read()) hsv = toHsv(read());
    const angle = (hsv.hue * Math.PI) / 180;
    swatch.style.background = toHex(hsv);
    marker.style.left = `${50 + 50 * hsv.saturation * Math.sin(angle)}%`;
    marker.style.top = `${50 - 50 * hsv.saturation * Math.cos(angle)}%`;
    marker.style.background = toHex(hsv);
    brightness.value = hsv.value;
    brightness.style.accentColor = toHex({ ...hsv, value: 1 });
    disc.setAttribute("aria-valuenow", Math.round(hsv.hue / 3.6));
    disc.setAttribute("aria-valuetext", toHex(hsv));
  }

  function change(parts) {
    hsv = { ...hsv, ...parts };
    pick(toHex(hsv));
  }

  function point({ clientX, clientY }) {
    const { left, top, width } = disc.getBoundingClientRect();
    const [x, y] = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / width];
    change({ hue: ((Math.atan2(x, y) * 180) / Math.PI + 360) % 360, saturation: Math.min(1, Math.hypot(x, y)) });
  }

  function show(isOpen) {
    popup.hidden = !isOpen;
    swatch.setAttribute("aria-expanded", isOpen);
    if (isOpen) disc.focus();
  }

  swatch.addEventListener("click", () => show(popup.hidden));
  holder.addEventListener("focusout", ({ relatedTarget }) => holder.contains(relatedTarget) || show(false));
  popup.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    swatch.focus();
    show(false);
  });
  brightness.addEventListener("input", () => change({ value: Number(brightness.value) }));
  disc.addEventListener("pointerdown", (event) => {
    disc.setPointerCapture(event.pointerId);
    point(event);
  });
  disc.addEventListener("pointermove", (event) => disc.hasPointerCapture(event.pointerId) && point(event));
  disc.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [turn, outward] = ARROWS[event.key];
    change({ hue: (hsv.hue + turn + 360) % 360, saturation: Math.min(1, Math.max(0, hsv.saturation + outward)) });
  });
  show(false);
  update();
  return { element: holder, update };
}

function toHsv(colour) {
  const digits = colour.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  const [red, green, blue] = [0, 2, 4].map((at) => (Number.parseInt(digits.slice(at, at + 2), 16) || 0) / 255);
  const value = Math.max(red, green, blue);
  const spread = value - Math.min(red, green, blue);
  const sector =
    value === red ? (green - blue) / spread : value === green ? 2 + (blue - red) / spread : 4 + (red - green) / spread;
  return { hue: spread ? (60 * sector + 360) % 360 : 0, saturation: value ? spread / value : 0, value };
}

function toHex({ hue, saturation, value }) {
  const channel = (shift) => {
    const sector = (shift + hue / 60) % 6;
    const level = value - value * saturation * Math.max(0, Math.min(sector, 4 - sector, 1));
    return Math.round(255 * level)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${channel(5)}${channel(3)}${channel(1)}`;
}
