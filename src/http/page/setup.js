// The form that starts a game.

import { post } from "./api.js";
import { find, showRefusal, showScreen } from "./dom.js";
import { enter } from "./seats.js";
import { openRecord } from "./viewer.js";

const form = find("#setup", HTMLFormElement);

/** Disabled fields are hidden, and left out of the form's data. */
function showFieldsThatApply() {
  const data = new FormData(form);
  find("#own-rules", HTMLFieldSetElement).disabled = data.get("preset") !== "";
  find("[name=seat]", HTMLSelectElement).disabled = data.get("opponent") === "here";
  find("[name=level]", HTMLSelectElement).disabled = data.get("opponent") !== "bot";
  find("[name=clock]", HTMLSelectElement).disabled = data.get("opponent") === "bot";
}

function settings() {
  const data = new FormData(form);
  /** @param {string} name */
  const number = (name) => (data.has(name) ? Number(data.get(name)) : undefined);
  const [minutes, seconds] = String(data.get("clock") ?? "")
    .split("+")
    .map(Number);
  const rules = data.get("preset")
    ? { preset: data.get("preset") }
    : {
        rows: number("rows"),
        cols: number("cols"),
        k: number("k"),
        players: number("players"),
        gravity: data.has("gravity"),
      };
  return {
    rules: data.has("misere") ? { ...rules, misere: true } : rules,
    access: data.get("opponent") === "online" ? "seats" : undefined,
    bot: data.has("level")
      ? { player: 3 - Number(data.get("seat")), level: number("level") }
      : undefined,
    play_as: data.has("level") ? undefined : number("seat"),
    clock: minutes ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 } : undefined,
  };
}

export function showSetup() {
  showScreen("setup");
  const picker = find("#record-file", HTMLInputElement);
  picker.onchange = () => {
    const file = picker.files?.[0];
    showRefusal();
    if (file) openRecord(file, find("#record-rules", HTMLSelectElement).value).catch(showRefusal);
    // So that the same file can be chosen again, under other rules.
    picker.value = "";
  };
  form.onchange = showFieldsThatApply;
  form.onsubmit = (event) => {
    event.preventDefault();
    post("/games", settings()).then(enter, showRefusal);
  };
  showFieldsThatApply();
}
