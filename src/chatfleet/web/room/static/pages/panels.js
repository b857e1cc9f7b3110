import { byId } from "../lib/dom.js";
import { get } from "../lib/requests.js";

const drawing = byId("drawing");

if (drawing) {
  const { script, source, panel } = drawing.dataset;
  const { mountPanel } = await import(script);
  mountPanel(drawing, (values = {}) => get(`${source}?${new URLSearchParams({ ...values, panel })}`));
}
