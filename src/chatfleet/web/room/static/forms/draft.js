import { post } from "../lib/requests.js";

const isSame = (first, second) => JSON.stringify(first ?? null) === JSON.stringify(second ?? null);
const valueAt = (values, path) => path.reduce((inner, part) => inner?.[part], values);

/** A section's values as they are being edited, beside those that were last saved. */
export class Draft extends EventTarget {
  constructor({ section, fields, values, defaults }) {
    super();
    Object.assign(this, { section, fields, defaults, saved: values, values: structuredClone(values) });
  }

  /** What an editor needs to read and write one value. */
  slot(path = []) {
    return {
      key: [this.section, ...path].join("."),
      get: () => valueAt(this.values, path),
      set: (value) => this.#set(path, value),
      standard: valueAt(this.defaults, path),
      child: (part) => this.slot([...path, part]),
      sibling: (name) => this.slot([...path.slice(0, -1), name]),
      watch: (listener) => this.addEventListener("edit", listener),
    };
  }

  /** Only what differs is sent, so that an edit made meanwhile in the file survives. */
  edit() {
    const [changes, seen] = [{}, {}];
    for (const path of leafPaths(this.fields)) {
      const [now, before] = [valueAt(this.values, path), valueAt(this.saved, path)];
      if (isSame(now, before)) continue;
      changes[this.slot(path).key] = now ?? null;
      seen[this.slot(path).key] = before ?? null;
    }
    return { changes, seen };
  }

  get changeCount() {
    return Object.keys(this.edit().changes).length;
  }

  send(action = "") {
    return post(`/settings/${this.section}${action}`, this.edit());
  }

  async save() {
    const sent = structuredClone(this.values);
    try {
      const answer = await this.send();
      this.#rebase(answer.values, sent);
      return answer.message;
    } catch (error) {
      if (error.values) this.#rebase(error.values, this.saved);
      throw error;
    }
  }

  discard() {
    this.values = structuredClone(this.saved);
    this.dispatchEvent(new Event("edit"));
  }

  /** Takes the stored values, but for those edited since `before`. */
  #rebase(stored, before) {
    const edited = leafPaths(this.fields)
      .map((path) => [path, valueAt(this.values, path)])
      .filter(([path, value]) => !isSame(value, valueAt(before, path)));
    [this.saved, this.values] = [stored, structuredClone(stored)];
    for (const [path, value] of edited) valueAt(this.values, path.slice(0, -1))[path.at(-1)] = value;
  }

  #set(path, value) {
    let inner = this.values;
    for (const part of path.slice(0, -1)) {
      inner[part] ??= {};
      inner = inner[part];
    }
    inner[path.at(-1)] = value;
    this.dispatchEvent(new Event("edit"));
  }
}

function leafPaths(fields, path = []) {
  return fields.flatMap((field) =>
    field.kind === "section" ? leafPaths(field.fields, [...path, field.name]) : [[...path, field.name]],
  );
}
