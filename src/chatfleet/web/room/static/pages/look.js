import { Draft } from "../forms/draft.js";
import { drawForm, followAddress, showProblems } from "../forms/form.js";
import { byId, debounced, oneAtATime } from "../lib/dom.js";
import "../overlay/obs.js";
import "../overlay/preview.js";

const form = byId("settings");
const draft = new Draft(JSON.parse(form.dataset.form));
const named = (name) => draft.fields.find((field) => field.name === name);

for (const colour of named("colours").fields) {
  colour.fallback = () => named("theme").palettes[draft.values.theme][colour.name];
}

const save = oneAtATime(async () => {
  try {
    if (draft.changeCount) await draft.save();
    showProblems(null);
  } catch (error) {
    showProblems(error);
  }
});

// Half a folder's name must not be saved, so text waits until its box is left.
const isTyping = () => document.activeElement.matches(".text-setting input");
draft.addEventListener(
  "edit",
  debounced(() => isTyping() || save(), 150),
);
form.addEventListener("change", save);
form.addEventListener("submit", (event) => event.preventDefault());

for (const choice of document.getElementsByName("footage")) {
  choice.addEventListener("change", () => {
    document.querySelector(".preview").dataset.footage = choice.value;
  });
}

drawForm(draft);
followAddress();
