import { byId, element, icon, whenAddressed } from "../lib/dom.js";
import { collectionEditors } from "./collections.js";
import { editorFor, labelling } from "./editors.js";

/** Draws a draft's fields as cards, a new one at each heading and inner section. */
export function drawForm(draft) {
  const focused = document.activeElement?.id;
  byId("fields").replaceChildren(...cards(draft.fields, draft.slot()));
  byId(focused)?.focus({ preventScroll: true });
}

/** Shows each problem beside its field, and the rest of an error above the buttons. No error clears them. */
export function showProblems(error) {
  for (const line of byId("settings").querySelectorAll(".error")) line.replaceChildren();
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  if (error && !error.problems?.length) byId("form-error").append(error.message);
  for (const { key, message, full } of error?.problems ?? []) {
    const parts = key.split(".");
    const row = parts.map((_, end) => byId(parts.slice(0, end + 1).join("."))).find(Boolean);
    if (row) row.querySelector(".error").append(`${message}\n`);
    else byId("form-error").append(`${full}\n`);
    byId(`${key}-input`)?.setAttribute("aria-invalid", "true");
  }
}

/** Goes to the field that the address names, as a search result does. */
export function followAddress() {
  whenAddressed((row) => {
    if (!row.matches(".setting")) return;
    document.querySelector(".found")?.classList.remove("found");
    row.classList.add("found");
    row.scrollIntoView({ block: "center" });
    row.querySelector(".editor :is(input, select, button)")?.focus({ preventScroll: true });
  });
}

function cards(fields, slot, title) {
  const made = [];
  let card = null;
  for (const field of fields) {
    const own = slot.child(field.name);
    if (field.kind === "section") {
      made.push(...cards(field.fields, own, field.label));
      card = null;
      continue;
    }
    if (!card || field.heading) {
      const heading = field.heading ?? (made.length ? null : title);
      card = element("section", { class: "card settings" }, heading && element("h2", {}, heading));
      made.push(card);
    }
    card.append(row(field, own));
  }
  return made;
}

function row(field, slot) {
  const isWide = field.kind in collectionEditors || field.kind === "palettes";
  const holder = element("div", { class: "editor" });
  const drawEditor = () => holder.replaceChildren((collectionEditors[field.kind] ?? editorFor)(field, slot));
  const reset = element(
    "button",
    { type: "button", class: "quiet small", title: "Back to the default", "aria-label": `Reset: ${field.label}` },
    icon("undo"),
  );
  reset.addEventListener("click", () => {
    slot.set(structuredClone(slot.standard));
    drawEditor();
    holder.querySelector("input, select, button")?.focus();
  });
  const offerReset = () => {
    reset.hidden = JSON.stringify(slot.get()) === JSON.stringify(slot.standard);
  };
  slot.watch(offerReset);
  offerReset();
  drawEditor();
  return element(
    "div",
    { class: `setting ${field.kind}-setting ${isWide ? "wide" : ""}`, id: slot.key },
    element(
      "div",
      { class: "about" },
      element("label", { for: labelling(field, slot).id }, field.label),
      reset,
      element("small", { id: `${slot.key}-help` }, field.help),
    ),
    holder,
    element("p", { class: "error", id: `${slot.key}-error`, role: "alert" }),
  );
}
