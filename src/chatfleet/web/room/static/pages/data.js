// Importing: a preview first, and then exactly what was previewed.
import { whileBusy } from "../lib/actions.js";
import { byId, element } from "../lib/dom.js";
import { refresh } from "../lib/regions.js";
import { get, post } from "../lib/requests.js";
import "./restore.js";

const PLATFORMS = { twitch: "Twitch", youtube: "YouTube", kick: "Kick" };
const STATUSES = {
  known: ["good", "Added to their balance"],
  new: ["good", "New viewer"],
  waiting: ["warn", "Waits until they speak"],
};
const PROGRESS_MILLISECONDS = 300;

const [form, file, token, preview, problem] = ["import", "file", "token", "preview", "problem"].map(byId);
const number = (value) => value.toLocaleString("en");
const options = () => new URLSearchParams(new FormData(form));

let work = Promise.resolve();
let latest = 0;

/** The bot takes one import at a time, so requests queue, and only the newest is shown. */
function run(request) {
  const turn = ++latest;
  problem.textContent = "";
  work = work.then(async () => {
    if (turn !== latest) return;
    const stopShowing = showProgress();
    try {
      const report = await request();
      if (turn === latest) showReport(report);
    } catch (error) {
      if (turn === latest) showProblem(error.message);
    }
    stopShowing();
  });
  return work;
}

function showProgress() {
  const line = byId("progress");
  line.lastChild.textContent = "Reading…";
  line.hidden = false;
  const timer = setInterval(async () => {
    const { progress } = await get("/data/import/progress").catch(() => ({}));
    if (progress) line.lastChild.textContent = `${progress}…`;
  }, PROGRESS_MILLISECONDS);
  return () => {
    clearInterval(timer);
    line.hidden = true;
  };
}

/** A message that names a flag leads to the field that stands for it. */
function showProblem(message) {
  problem.textContent = message;
  const field = form.elements[message.match(/--([a-z-]+)/)?.[1].replaceAll("-", "_")];
  if (!field) return;
  byId("options").open = true;
  field.focus();
}

function previewFile() {
  const [chosen] = file.files;
  preview.hidden = true;
  if (!chosen) return showProblem("Choose a file first.");
  const limit = Number(file.dataset.maxBytes);
  return run(async () => {
    if (chosen.size > limit) throw new Error(`The file is larger than the limit of ${limit / 1e6} MB.`);
    const content = await chosen.arrayBuffer().catch(() => {
      throw new Error("The file has changed or moved. Choose it again.");
    });
    return post(`/data/import/file?${options()}`, new Blob([content]));
  });
}

function previewLeaderboard() {
  preview.hidden = true;
  file.value = "";
  return run(() => post(`/data/import/streamelements?${options()}`, { token: token.value }));
}

async function apply(ticket) {
  const report = await post("/data/import/apply", { ticket });
  file.value = token.value = "";
  await refresh();
  return report;
}

function showReport(report) {
  const notice = (tone, text) => element("p", { class: `notice ${tone}` }, text);
  if (report.imported_on) {
    preview.replaceChildren(
      notice("", `These points were already imported on ${report.imported_on}. Nothing changed.`),
    );
  } else if (report.applied) {
    preview.replaceChildren(notice("good", "The points are imported. A backup was taken first."), facts(report));
  } else {
    const columns = Object.entries(report.columns).map(([role, title]) => `${role} from “${title}”`);
    preview.replaceChildren(
      element("h3", {}, "Preview: nothing has changed yet"),
      facts(report),
      ...report.notes.map((note) => notice("warn", note)),
      report.rows ? sample(report.sample) : notice("warn", "No row has an amount, so there is nothing to import."),
      element("small", {}, columns.length ? `Read ${columns.join(", ")}.` : ""),
      buttons(report),
    );
  }
  preview.hidden = false;
  preview.scrollIntoView({ block: "nearest" });
}

function facts(report) {
  const shown = {
    Points: report.points,
    Rows: report.rows,
    "Known viewers": report.known_viewers,
    "New viewers": report.new_viewers,
    "Waiting to speak": report.waiting,
    "Skipped: no amount": report.skipped,
  };
  const fact = ([title, value]) => element("div", {}, element("dt", {}, title), element("dd", {}, number(value)));
  return element("dl", { class: "facts" }, Object.entries(shown).map(fact));
}

function sample(rows) {
  const cells = (tag, values) =>
    element(
      "tr",
      {},
      values.map((value, index) => element(tag, { class: index === 4 && "number" }, value)),
    );
  const line = ({ name, platform, user_id, status, points }) => {
    const badge = element("span", { class: `badge ${STATUSES[status][0]}` }, STATUSES[status][1]);
    return cells("td", [name, PLATFORMS[platform], user_id || "–", badge, number(points)]);
  };
  const head = element("thead", {}, cells("th", ["First rows", "Platform", "Id", "What happens", "Points"]));
  return element("div", { class: "scroll" }, element("table", {}, head, element("tbody", {}, rows.map(line))));
}

function buttons({ ticket, rows }) {
  const confirm = ({ currentTarget }) => whileBusy(currentTarget, () => run(() => apply(ticket)));
  const cancel = () => {
    preview.hidden = true;
    file.value = "";
  };
  return element(
    "div",
    { class: "row end" },
    element("button", { onclick: cancel }, "Cancel"),
    element("button", { class: "primary", disabled: !rows, onclick: confirm }, "Import these points"),
  );
}

form.addEventListener("change", ({ target }) => {
  if (target !== token && file.files.length) previewFile();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (document.activeElement === token) byId("pull").click();
  else previewFile();
});
byId("pull").addEventListener("click", ({ currentTarget }) => whileBusy(currentTarget, previewLeaderboard));
// Choosing the same file again, after mending it, must count as a change.
file.addEventListener("click", () => {
  file.value = "";
});

const dropZone = file.parentElement;
dropZone.addEventListener("dragover", (event) => {
  event.preventDefault();
  dropZone.classList.add("over");
});
dropZone.addEventListener("dragleave", () => dropZone.classList.remove("over"));
dropZone.addEventListener("drop", (event) => {
  event.preventDefault();
  dropZone.classList.remove("over");
  file.files = event.dataTransfer.files;
  previewFile();
});
