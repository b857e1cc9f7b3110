// Everything is drawn in the pixels of a 1920×1080 frame, then scaled to the browser source.

import { look } from "../parts/look.js";

const FRAME = { width: 1920, height: 1080 };
const MARGIN = 20;

/** Scales the canvas as the settings ask, but never so far that the scene is cut off. Returns how to stop. */
export function keepFitted(canvas, scene, strip) {
  let stripRoom = 0;

  function fit() {
    // The most that the strip has needed, so that the stage keeps its size as lines come and go.
    stripRoom = strip.offsetHeight && Math.max(stripRoom, strip.offsetHeight);
    const { innerWidth: width, innerHeight: height } = window;
    const wanted = look.scale * Math.max(width / FRAME.width, height / FRAME.height);
    const scale = Math.min(
      wanted,
      width / (scene.offsetWidth + 2 * MARGIN),
      height / (scene.offsetHeight + stripRoom + 2 * MARGIN),
    );
    canvas.style.padding = `${MARGIN}px`;
    canvas.style.width = `${width / scale}px`;
    canvas.style.height = `${height / scale}px`;
    canvas.style.transform = `scale(${scale})`;
  }

  const observer = new ResizeObserver(fit);
  observer.observe(scene);
  observer.observe(strip);
  window.addEventListener("resize", fit);
  fit();
  return () => {
    observer.disconnect();
    window.removeEventListener("resize", fit);
  };
}
