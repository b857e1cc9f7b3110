import { whileBusy } from "../lib/actions.js";
import { ask, toast } from "../lib/dialogs.js";
import { byId, element, icon, whenAddressed } from "../lib/dom.js";
import { post } from "../lib/requests.js";

const { phases, known, commands } = JSON.parse(byId("sheet").dataset.sheet);
const COUNTS = { zero: "0", one: "1", two: "2", few: "3", many: "11", other: "3" };
const FORM_TITLES = { zero: "For none", one: "For one", two: "For two", few: "For a few", many: "For many" };
const YOUTUBE_LIMIT = 200;

/** The text as chat would see it, with sample values. */
function preview(text, message, form) {
  const values = new Map(Object.entries({ ...message.samples, ...known }));
  if (values.has("count")) values.set("count", COUNTS[form]);
  return text.split(/\{([^{}]*)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (!values.has(part)) return element("mark", { class: "bad", title: "No such placeholder" }, `{${part}}`);
    return element("mark", { title: `{${part}}` }, values.get(part));
  });
}

function variantBox(text, message, form) {
  const box = element("textarea", { rows: 3, maxlength: 500, "data-form": form, "aria-label": "Wording" }, text);
  const shown = element("p", { class: "sample" });
  const remove = element(
    "button",
    { type: "button", class: "quiet small", "aria-label": "Remove variant" },
    icon("close"),
  );
  const variant = element("div", { class: "variant" }, box, remove, shown);
  const update = () => {
    shown.replaceChildren(...(box.value.trim() ? preview(box.value, message, form) : ["The bot says nothing."]));
    if (shown.textContent.length > YOUTUBE_LIMIT)
      shown.append(element("span", { class: "badge warn" }, "Too long for YouTube"));
  };
  box.addEventListener("input", update);
  remove.addEventListener("click", () => {
    variant.parentElement.nextElementSibling.querySelector("button").focus();
    variant.remove();
  });
  update();
  return variant;
}

function variantList(message, form, texts) {
  const list = element(
    "div",
    { class: "stack" },
    texts.map((text) => variantBox(text, message, form)),
  );
  const add = () => {
    list.append(variantBox(list.lastChild.querySelector("textarea").value, message, form));
    list.lastChild.querySelector("textarea").select();
  };
  return [
    Object.keys(message.forms).length > 1 && element("h3", {}, FORM_TITLES[form] ?? "For any other number"),
    list,
    element(
      "div",
      { class: "row" },
      element("button", { type: "button", class: "small", onclick: add }, icon("plus"), "Add a variant"),
      form === "other" && element("small", {}, "One is picked at random each time."),
    ),
  ];
}

function placeholderButtons(message, lastBox) {
  const insert = (name) => {
    const box = lastBox();
    box.setRangeText(`{${name}}`, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
  };
  const button = (name) =>
    element("button", { type: "button", class: "small", onclick: () => insert(name) }, `{${name}}`);
  const options = commands.map((name) => element("option", { value: name }, known[name]));
  const picker = element("select", { "aria-label": "Command to insert" }, options);
  const insertCommand = element(
    "button",
    { type: "button", class: "small", onclick: () => insert(picker.value) },
    "Insert command",
  );
  return element(
    "div",
    { class: "row placeholders" },
    element("small", {}, "Insert"),
    Object.keys(message.samples).map(button),
    commands.length > 0 && [picker, insertCommand],
  );
}

function editor(message, onSaved) {
  let focused;
  const errorLine = element("p", { class: "error", role: "alert" });
  const saveButton = element("button", { class: "primary" }, "Save");
  const resetButton = element("button", { type: "button", hidden: !message.reworded }, icon("undo"), "Reset");
  const form = element(
    "form",
    { class: "stack" },
    Object.entries(message.forms).flatMap(([plural, texts]) => variantList(message, plural, texts)),
    placeholderButtons(message, () => (focused?.isConnected ? focused : form.querySelector("textarea"))),
    errorLine,
    element("div", { class: "row" }, saveButton, resetButton),
  );
  const send = (button, forms) => {
    const save = async () => onSaved(await post("/messages", { key: message.key, forms }));
    whileBusy(button, save, (error) => errorLine.replaceChildren(error.message));
  };
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea")) focused = target;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const texts = (plural) => [...form.querySelectorAll(`[data-form=${plural}]`)].map((box) => box.value);
    send(saveButton, Object.fromEntries(Object.keys(message.forms).map((plural) => [plural, texts(plural)])));
  });
  resetButton.addEventListener("click", async () => {
    if (await ask("Go back to the original wording? Yours is deleted.", { yes: "Reset" })) send(resetButton, null);
  });
  return form;
}

function row(message) {
  const variants = message.forms.other;
  const summary = element(
    "summary",
    {},
    element("strong", {}, message.label),
    element("span", {}, variants[0] ? preview(variants[0], message, "other") : "The bot says nothing."),
    variants.length > 1 && element("span", { class: "badge" }, `${variants.length} variants`),
    message.reworded && element("span", { class: "badge good" }, "Yours"),
  );
  const details = element("details", { class: "message", id: message.key }, summary);
  const onSaved = ({ message: note, forms, reworded }) => {
    toast(note);
    details.replaceWith(row({ ...message, forms, reworded }));
    byId(message.key).firstChild.focus();
  };
  details.dataset.words = [message.key, message.label, ...Object.values(message.forms).flat()].join(" ").toLowerCase();
  details.addEventListener("toggle", () => details.append(editor(message, onSaved)), { once: true });
  return details;
}

function reveal(details) {
  if (!details.matches("details")) return;
  details.open = true;
  details.scrollIntoView();
  details.firstChild.focus();
}

const cards = phases.map(([title, messages]) =>
  element("section", { class: "card messages" }, element("h2", {}, title), messages.map(row)),
);
byId("sheet").append(...cards);
byId("filter").addEventListener("input", ({ target }) => {
  for (const details of document.querySelectorAll(".message")) {
    details.hidden = !details.dataset.words.includes(target.value.trim().toLowerCase());
  }
  for (const card of cards) card.hidden = !card.querySelector(".message:not([hidden])");
});
whenAddressed(reveal);
