import { Draft } from "../forms/draft.js";
import { drawForm, followAddress, showProblems } from "../forms/form.js";
import { whileBusy } from "../lib/actions.js";
import { toast } from "../lib/dialogs.js";
import { byId, debounced, element, oneAtATime } from "../lib/dom.js";

const form = byId("settings");
const draft = new Draft(JSON.parse(form.dataset.form));
let check;

function showChangeCount() {
  const count = draft.changeCount;
  byId("save-bar").hidden = count === 0;
  byId("change-count").textContent = count === 1 ? "1 unsaved change" : `${count} unsaved changes`;
}

const describe = oneAtATime(async () => {
  const rules = byId("rules");
  if (!rules) return;
  rules.setAttribute("aria-busy", "true");
  const answer = await draft.send("/describe").catch(() => null);
  if (!answer) return;
  const item = (sentence) => element("li", {}, sentence.replace(/(?<=\d) (?=(s|min|h)\b)/g, "\u00a0"));
  rules.querySelector("ul").replaceChildren(...answer.sentences.map(item));
  rules.removeAttribute("aria-busy");
});

const checkSoon = debounced(async (turn) => {
  const error = await draft.send("/check").then(
    () => null,
    (refusal) => refusal,
  );
  if (turn === check) showProblems(error);
  if (!error) describe();
}, 400);

draft.addEventListener("edit", () => {
  showChangeCount();
  check = Symbol();
  checkSoon(check);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!draft.changeCount) return;
  check = null;
  const save = async () => {
    toast(await draft.save());
    drawForm(draft);
    showProblems(null);
    showChangeCount();
  };
  whileBusy(byId("save"), save, (error) => {
    showProblems(error);
    form.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "center" });
  });
});

byId("discard").addEventListener("click", () => {
  draft.discard();
  drawForm(draft);
});

window.addEventListener("beforeunload", (event) => {
  if (!draft.changeCount) return;
  event.preventDefault();
  event.returnValue = "unsaved";
});

drawForm(draft);
followAddress();
describe();
