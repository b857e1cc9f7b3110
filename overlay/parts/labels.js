// The overlay's words and numbers, in the streamer's language.

let labels = {};
let formats = formatsFor("en");

function formatsFor(locale) {
  return {
    plain: new Intl.NumberFormat(locale),
    signed: new Intl.NumberFormat(locale, { signDisplay: "exceptZero" }),
    percent: new Intl.NumberFormat(locale, { style: "percent" }),
  };
}

export function setLabels(language, words) {
  const locale = language.replace("_", "-");
  labels = words;
  document.documentElement.lang = locale;
  try {
    formats = formatsFor(locale);
  } catch {
    formats = formatsFor("en"); // a language of the streamer's own, such as "pirate_talk"
  }
}

export const number = (value) => formats.plain.format(value);
export const signed = (value) => formats.signed.format(value).replace("-", "−");
export const percent = (value) => formats.percent.format(value / 100);

/** 75 seconds read 1:15. */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** A label as a list of children, whose placeholders may be filled with elements. */
export function labelParts(key, values = {}) {
  return (labels[key] ?? key).split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const value = values[part] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

export function label(key, values) {
  return labelParts(key, values).join("");
}
