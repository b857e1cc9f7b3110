// Steps through a log entry's replay: boards with their ships and final marks, and moves as [board, square].
import { byId, element } from "../lib/dom.js";

const STEP_MS = 600;
const { size, boards, moves } = JSON.parse(byId("replay").dataset.replay);
const position = byId("position");
const letter = (row) => String.fromCharCode(65 + row);
let timer = null;

function markOf(board, square, shots) {
  const ship = board.ships.find(({ squares }) => squares.includes(square));
  if (!shots.has(square)) return "";
  return ship ? (ship.squares.every((part) => shots.has(part)) ? "sunk" : "hit") : "miss";
}

function drawBoard(board, shots, last) {
  const numbers = Array.from({ length: size }, (_, index) => index);
  const cell = (square) => {
    const made = element("i", {
      class: `${markOf(board, square, shots)} ${square === last ? "last" : ""}`,
      title: square,
    });
    made.style.backgroundColor = board.ships.find(({ squares }) => squares.includes(square))?.colour ?? "";
    return made;
  };
  const rows = numbers.flatMap((row) => [
    element("small", {}, letter(row)),
    ...numbers.map((column) => cell(`${letter(row)}${column + 1}`)),
  ]);
  const head = ["", ...numbers.map((column) => column + 1)].map((label) => element("small", {}, String(label)));
  const grid = element("div", { class: "waters", style: `--size: ${size}`, "aria-hidden": "true" }, head, rows);
  return element("figure", { class: "stack" }, element("h2", {}, board.title), grid);
}

function draw() {
  const played = moves.slice(0, position.valueAsNumber);
  const shots = boards.map((_, index) => new Set(played.filter(([on]) => on === index).map(([, square]) => square)));
  const [on, square] = played.at(-1) ?? [];
  byId("boards").replaceChildren(
    ...boards.map((board, index) => drawBoard(board, shots[index], index === on && square)),
  );
  byId("caption").textContent = square
    ? `Shot ${played.length} of ${moves.length}, at ${square} in ${boards[on].title}: ${markOf(boards[on], square, shots[on])}`
    : "Before the first shot";
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => step(1), STEP_MS) : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}

function step(by) {
  position.stepUp(by);
  if (position.value === position.max) setPlaying(false);
  draw();
}

byId("play").addEventListener("click", () => {
  if (position.value === position.max) position.value = 0;
  setPlaying(timer === null);
  draw();
});
byId("step").addEventListener("click", () => step(1));
byId("step-back").addEventListener("click", () => step(-1));
position.addEventListener("input", draw);
draw();
