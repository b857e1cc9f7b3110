// The [overlay] settings. Games are mounted afresh when they change, so read them while building.

export const look = {};

export function setLook(settings, themes) {
  Object.assign(look, settings);
  const root = document.documentElement;
  for (const [name, themed] of Object.entries(themes[look.theme])) {
    const colour = look.colours[name] ?? themed;
    const variable = `--${name.replace("_", "-")}`;
    root.style.setProperty(variable, colour);
    root.style.setProperty(`${variable}-rgb`, channels(colour));
  }
  root.style.setProperty("--font-scale", look.font_scale);
  root.style.setProperty("--panel-opacity", look.panel_opacity / 100);
  root.dataset.position = look.position;
  root.dataset.theme = look.theme;
  root.classList.toggle("still", !look.animations);
}

/** "#ff8000" as "255 128 0", for `rgb(var(--x-rgb) / 50%)`. */
export function channels(colour) {
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16)).join(" ");
}
