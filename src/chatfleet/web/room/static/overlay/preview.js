// The overlay is laid out at full size and shrunk, as OBS's own preview does.
const preview = document.querySelector(".preview");
const frame = preview.querySelector("iframe");

new ResizeObserver(() => {
  frame.style.transform = `scale(${preview.clientWidth / frame.width})`;
}).observe(preview);
