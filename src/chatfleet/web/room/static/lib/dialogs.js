import { byId, element } from "./dom.js";

/** Shows a message for a moment. The tone is "good" or "bad". */
export function toast(message, tone = "good") {
  const note = element("p", { class: `toast ${tone}`, onclick: () => note.remove() }, message);
  byId("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), (tone === "bad" ? 7000 : 2500) + 30 * message.length);
}

/** Asks first. Resolves to the values of `fields` (names with their labels), or to null if cancelled. */
export function ask(question, { yes = "Yes", fields = {}, danger = false } = {}) {
  const dialog = byId("question");
  const inputs = Object.entries(fields).map(([name, label]) =>
    element("label", { class: "field" }, label, element("input", { name, autocomplete: "off" })),
  );
  byId("question-text").textContent = question;
  byId("question-fields").replaceChildren(...inputs);
  Object.assign(byId("question-yes"), { textContent: yes, className: danger ? "primary danger" : "primary" });
  byId("question-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const values = () => Object.fromEntries(new FormData(dialog.querySelector("form")));
    dialog.onclose = () => resolve(dialog.returnValue === "yes" ? values() : null);
  });
}
