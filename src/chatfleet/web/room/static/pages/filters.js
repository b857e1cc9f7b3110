// Applies the form `filters` as it is filled in, and keeps it in the address.
import { byId, debounced } from "../lib/dom.js";
import { refresh } from "../lib/regions.js";

const form = byId("filters");

function apply() {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
  refresh();
}

form?.addEventListener("input", debounced(apply, 120));
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});
