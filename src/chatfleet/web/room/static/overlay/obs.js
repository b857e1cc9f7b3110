// "Add to OBS": ask for leave or for the password, choose a scene if there are several, then add the source.
import { whileBusy } from "../lib/actions.js";
import { byId, element } from "../lib/dom.js";
import { post } from "../lib/requests.js";

const steps = ["obs-consent", "obs-password", "obs-scene"].map(byId);
const [consent, password, scene] = steps;
let access;

function show(step) {
  for (const other of steps) other.hidden = other !== step;
  byId("obs-begin").parentElement.hidden = step !== null;
  (step?.querySelector("input, select, button") ?? byId("obs-begin")).focus();
}

function report(message, tone) {
  Object.assign(byId("obs-outcome"), { hidden: !message, textContent: message, className: `notice ${tone}` });
}

function attempt(button, work) {
  report("", "");
  whileBusy(button, work, (error) => {
    if (error.message.includes("password")) show(password);
    report(error.message, "bad");
  });
}

async function connect(chosen) {
  access = chosen;
  const { scenes, current } = await post("/obs/scenes", access);
  if (scenes.length === 1) return addTo(current);
  const options = scenes.map((name) => element("option", { value: name, selected: name === current }, name));
  scene.querySelector("select").replaceChildren(...options);
  show(scene);
}

async function addTo(name) {
  const { message } = await post("/obs/source", { ...access, scene: name });
  password.reset();
  show(null);
  report(message, "good");
}

function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form.querySelector("button"), () => work(form.querySelector("input, select").value));
  });
}

byId("obs-begin").addEventListener("click", () => {
  report("", "");
  show(consent);
});
byId("obs-agree").addEventListener("click", () =>
  attempt(byId("obs-agree"), () => connect({ read_obs_settings: true })),
);
byId("obs-decline").addEventListener("click", () => show(password));
onSubmit(password, (typed) => connect({ password: typed }));
onSubmit(scene, addTo);
