// The control room's map: drag or use the arrow keys to move, scroll or press + and - to zoom, click for planets.

import { el } from "../parts/dom.js";
import { paint, toPlace } from "./panel-drawing.js";

const CLOSEST_ZOOM = 64;
const LOAD_DELAY_MS = 120;
const REFRESH_MS = 5000;
const DRAG_PIXELS = 4;
const ARROWS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };
const HELP = "Drag to move, scroll to zoom, and click a system to see its planets.";

export function mountPanel(element, load) {
  const canvas = el("canvas", { tabindex: 0, role: "img", "aria-label": "Map of the galaxy" });
  const [tools, details] = [el("div.row"), el("p", { "aria-live": "polite" }, HELP)];
  canvas.style.cssText =
    "display:block;width:100%;height:min(64vh,680px);border-radius:12px;cursor:grab;touch-action:none";
  element.append(el("div.stack", tools, canvas, details));

  const camera = { x: 0, y: 0, zoom: 16, width: 1, height: 1 };
  let [data, chosen, timer, latest] = [null, null, null, 0];
  const fitting = (reach) => Math.min(camera.width, camera.height) / (2.2 * reach);

  function draw() {
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paint(pen, camera, data, chosen);
  }

  async function refresh() {
    if (!canvas.isConnected) return;
    const request = ++latest;
    timer = setTimeout(refresh, REFRESH_MS);
    if (document.hidden) return;
    const centre = `${Math.round(camera.x)} ${Math.round(camera.y)}`;
    const reach = String(Math.ceil(Math.max(camera.width, camera.height) / camera.zoom / 2) + 1);
    const fresh = await load({ centre, reach, system: chosen?.join(" ") ?? "" }).catch(() => data);
    if (request !== latest) return;
    data = fresh?.homes ? fresh : null; // empty until the first era begins
    if (data && !tools.hasChildNodes()) tools.append(...buttons());
    details.textContent = data && chosen ? describeSystem(chosen, data.planets) : HELP;
    draw();
  }

  function look(change) {
    Object.assign(camera, change);
    const radius = data?.radius ?? 100;
    for (const axis of ["x", "y"]) camera[axis] = Math.max(-radius, Math.min(radius, camera[axis]));
    draw();
    clearTimeout(timer);
    timer = setTimeout(refresh, LOAD_DELAY_MS);
  }

  const pan = (right, down) => look({ x: camera.x - right / camera.zoom, y: camera.y + down / camera.zoom });

  function zoomBy(factor, point = [camera.width / 2, camera.height / 2]) {
    const zoom = Math.min(CLOSEST_ZOOM, Math.max(fitting(data?.radius ?? 100), camera.zoom * factor));
    const [x, y] = toPlace(camera, point);
    const kept = camera.zoom / zoom;
    look({ zoom, x: x + (camera.x - x) * kept, y: y + (camera.y - y) * kept });
  }

  function buttons() {
    const go = ([x, y], reach) => look({ x, y, zoom: Math.min(CLOSEST_ZOOM, fitting(reach)) });
    const actions = [
      ["Zoom in", () => zoomBy(2)],
      ["Zoom out", () => zoomBy(0.5)],
      ["Whole galaxy", () => go([0, 0], data.radius)],
      ["The Core", () => go([0, 0], data.core_radius)],
      ...Object.keys(data.homes).map((side) => [`${data.names[side]} home`, () => go(data.homes[side], 12)]),
    ];
    return actions.map(([text, onclick]) => Object.assign(el("button.small", { type: "button" }, text), { onclick }));
  }

  let travelled = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = 0;
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    travelled += Math.hypot(event.movementX, event.movementY);
    pan(event.movementX, event.movementY);
  };
  canvas.onclick = (event) => {
    if (travelled > DRAG_PIXELS) return;
    chosen = toPlace(camera, [event.offsetX, event.offsetY]).map(Math.round);
    look({});
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoomBy(1.5 ** -Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode ? 3 : 100))), [
      event.offsetX,
      event.offsetY,
    ]);
  };
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) pan(...ARROWS[event.key]);
    else if (event.key in ZOOM_KEYS) zoomBy(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  };
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    if (width) look({ width, height });
  }).observe(canvas);
}

function describeSystem([x, y], planets) {
  const entries = planets.map(({ id, kind, resources, owner, defence }) => {
    return `#${id} ${kind}, resources ${resources}, ${owner ? `${owner}'s, defence ${defence}` : "free"}`;
  });
  return `(${x}, ${y}): ${entries.join(" · ") || "no planets"}`;
}
