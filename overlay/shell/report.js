// Tells the bot where the grid is, so that a click on the video can be turned into a square.

// Measured on a timer, since panels also move between snapshots: they slide in, and ticker lines expire.
const MEASURE_MS = 200;

const boards = new WeakMap();
let boardCount = 0;

/** Measures only between `watch(true)` and `watch(false)`. Call `afresh` when the socket opens. */
export function gridReporter(send) {
  let isInProgram = null; // OBS tells only of changes
  let sent = null;
  let timer = null;

  function report() {
    const isShown = timer !== null && (isInProgram ?? !document.hidden);
    const inObs = isInProgram ? "obs_program" : "obs";
    const shownIn = window.obsstudio ? inObs : "browser";
    const message = JSON.stringify({ type: "grid", shown_in: shownIn, grid: isShown ? measure() : null });
    if (message !== sent) send(message);
    sent = message;
  }

  window.addEventListener("obsSourceActiveChanged", ({ detail }) => {
    isInProgram = detail.active;
    report();
  });
  document.addEventListener("visibilitychange", report);
  return {
    watch(isWanted) {
      if (isWanted === (timer !== null)) return;
      clearInterval(timer);
      timer = isWanted ? setInterval(report, MEASURE_MS) : null;
      report();
    },
    afresh() {
      sent = null;
      report();
    },
  };
}

function measure() {
  const field = [...document.querySelectorAll("[data-target]")].find((node) => !node.closest(".leaving"));
  const box = field?.getBoundingClientRect();
  if (!box?.width || !innerWidth || !innerHeight) return null;
  if (!boards.has(field)) boards.set(field, ++boardCount);
  const fraction = (pixels, whole) => Number((pixels / whole).toFixed(4));
  return {
    ...JSON.parse(field.dataset.target),
    board: boards.get(field),
    left: fraction(box.left, innerWidth),
    top: fraction(box.top, innerHeight),
    width: fraction(box.width, innerWidth),
    height: fraction(box.height, innerHeight),
  };
}
