// Shows the screen that the address names, so that a reload resumes it.

import { actions } from "./api.js";
import { find, showRefusal, showScreen } from "./dom.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

let visit = new AbortController();

function route() {
  visit.abort();
  visit = new AbortController();
  showRefusal();
  document.title = "inarow";
  showScreen("none");

  const address = new URLSearchParams(location.hash.slice(1));
  const id = address.get("game");
  if (!id) return showSetup();
  showTable(id, address, visit.signal).catch((error) => {
    showSetup();
    showRefusal(error);
  });
}

actions.addEventListener("message", (event) => {
  find("#curl", HTMLElement).hidden = false;
  find("#curl pre", HTMLElement).textContent = /** @type {MessageEvent<string>} */ (event).data;
});
addEventListener("hashchange", route);
route();
