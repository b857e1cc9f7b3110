import { byId, element } from "./dom.js";
import { get } from "./requests.js";

export function listenForSearch() {
  const dialog = byId("search");
  const [input, list] = [dialog.querySelector("input"), byId("search-results")];
  let chosen = 0;

  function choose(index) {
    const options = [...list.querySelectorAll("a")];
    chosen = (index + options.length) % options.length;
    for (const [place, option] of options.entries()) option.setAttribute("aria-selected", place === chosen);
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function find() {
    const words = input.value;
    const results = await get(`/search?q=${encodeURIComponent(words)}`).catch(() => []);
    if (words !== input.value) return;
    const options = results.map(({ title, place, about, path }, index) =>
      element(
        "a",
        { href: path, id: `result-${index}`, role: "option", tabindex: -1, onclick: () => dialog.close() },
        element("strong", {}, title),
        element("span", { class: "badge" }, place),
        element("small", {}, about),
      ),
    );
    list.replaceChildren(...(options.length ? options : [element("p", { class: "empty" }, "Nothing matches.")]));
    choose(0);
  }

  function open() {
    dialog.showModal();
    input.select();
    find();
  }

  byId("open-search").addEventListener("click", open);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  input.addEventListener("input", find);
  input.addEventListener("keydown", async (event) => {
    if (!["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") dialog.close();
    else if (event.key !== "Enter") choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
    else {
      const index = chosen || 0;
      await find();
      byId(`result-${index}`)?.click();
    }
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, textarea, select");
    const isShortcut = event.key === "/" ? !isTyping : event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!isShortcut || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open();
  });
}
