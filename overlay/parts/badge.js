// The result of a round, as a band across its panel.

import { el, setText } from "./dom.js";
import { look } from "./look.js";

/** `update` takes `{ title, detail, tone }` or null. The tone is "good", "bad" or "neutral". */
export function resultBadge({ small = false } = {}) {
  const title = el("div.badge-title");
  const detail = el("div.badge-detail");
  const node = el(small ? "div.badge.small" : "div.badge", { hidden: "" }, title, detail);

  return {
    node,
    update(result) {
      node.hidden = !result || !look.show.result;
      if (!result) return;
      node.dataset.tone = result.tone;
      setText(title, result.title);
      setText(detail, result.detail ?? "");
    },
  };
}
