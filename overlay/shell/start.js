// Joins the bot's feed to the games' modules.

import { setLabels } from "../parts/labels.js";
import { setLook } from "../parts/look.js";
import { connect } from "./connection.js";
import { build, isPreview, wantsSample } from "./page.js";
import { gridReporter } from "./report.js";
import { openScene } from "./scene.js";

const SAMPLE_STEP_MS = 2400;

const games = await Promise.all(
  build.games.map(async (name) => ({ name, ...(await import(`overlay/${name}/main.js`)) })),
);
const sample = wantsSample ? games.find((game) => game.sample)?.sample() : null;

let scene = null;
let source = null;
let lastLook = null;
let liveView = null;
let takesClicks = false;

function closeScene() {
  scene?.close();
  scene = null;
  reporter?.watch(false);
}

// Rounds from different sources share ids, so each source starts on an empty scene.
function show(view, from) {
  if (from !== source) closeScene();
  source = from;
  scene ??= openScene(games);
  scene.render(view);
  reporter?.watch(takesClicks && from === "live" && view.stage !== null);
}

function isSampling() {
  return sample && liveView?.stage === null;
}

function showSample() {
  show({ ...liveView, ...sample.next().value }, "sample");
}

function takeLook(message) {
  if (JSON.stringify(message) === lastLook) return;
  lastLook = JSON.stringify(message);
  takesClicks = message.takes_clicks;
  setLabels(message.language, message.labels);
  setLook({ ...message.look, sound: message.look.sound && !isPreview }, build.themes);
  closeScene();
}

function takeSnapshot({ view }) {
  liveView = view;
  if (!isSampling()) show(view, view.practice ? "practice" : "live");
  else if (!scene || source !== "sample") showSample();
}

const send = connect({
  open() {
    closeScene();
    reporter?.afresh();
  },
  hint: ({ hint }) => scene?.hint(hint),
  look: takeLook,
  snapshot: takeSnapshot,
  lost() {
    liveView = null;
    closeScene();
  },
});
const reporter = isPreview ? null : gridReporter(send);

if (sample) setInterval(() => isSampling() && !document.hidden && showSample(), SAMPLE_STEP_MS);
