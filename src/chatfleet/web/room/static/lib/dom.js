export const byId = (id) => document.getElementById(id);

/** Makes an element. Children that are strings go in as text; `on…` attributes are listeners. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

/** Runs `work` once its calls have stopped for a moment. */
export function debounced(work, milliseconds = 250) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...values);
  };
}

/** Never runs `work` twice at once. Calls made meanwhile become one more run afterwards. */
export function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isRunning, isWanted] = [true, false];
      await work().finally(() => {
        isRunning = false;
      });
    }
  };
}

/** Calls `reveal` with the element that the address names, after the browser's own jump, which drops the focus. */
export function whenAddressed(reveal) {
  const follow = () => {
    const target = byId(decodeURIComponent(location.hash.slice(1)));
    if (target) requestAnimationFrame(() => setTimeout(reveal, 0, target));
  };
  for (const event of ["load", "hashchange"]) window.addEventListener(event, follow);
}
