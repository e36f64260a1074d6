// The screen that starts a game, joins one by its code, or opens a record.

import { find, setText, showScreen } from "../dom.js";
import { isNewGesture } from "../gestures.js";
import { createSeated, enter, findMatch, join } from "../seats.js";
import { anonymous, asGuest, myName, rename } from "../server.js";
import { load, save } from "../storage.js";
import { DEFAULTS, flaw, obstacles, settings } from "../wishes.js";
import { describeFailure } from "../words.js";
/** @import { Wishes } from "../wishes.js" */

/** @typedef {"start" | "join" | "open"} Task */
/**
 * @typedef {object} State
 * @property {Wishes} wishes
 * @property {boolean} allowsGuests
 * @property {Task | null} busy
 * @property {Partial<Record<Task, string>>} failures
 */

/** @type {Record<Task, Record<string, string>>} */
const FAILURES = {
  start: {},
  join: {
    game_full: "That game is full.",
    game_over: "That game is over.",
    other: "No game has that code. It lasts an hour.",
  },
  open: {
    too_large: "That file is too large.",
    other: "That file is not a psq or SGF record of a legal game under these rules.",
  },
};

const form = find("#setup", HTMLFormElement);
const fields = [...form.elements]
  .filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
  .filter((field) => field.name in DEFAULTS);
const names = ["#setup", "#by-code"].map((id) => find(`${id} [name=name]`, HTMLInputElement));

/**
 * @param {(record: import("../client.js").Imported) => void} showRecord
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showSetup(showRecord, signal) {
  /** @type {State} */
  let state = {
    wishes: { ...DEFAULTS, ...load("wishes") },
    allowsGuests: true,
    busy: null,
    failures: {},
  };
  /** @param {Partial<State>} changes */
  const update = (changes) => signal.aborted || draw((state = { ...state, ...changes }));

  /**
   * @template T
   * @param {Task} task
   * @param {() => Promise<T>} request
   * @param {(answer: T) => void} proceed
   */
  async function run(task, request, proceed) {
    if (state.busy || !isNewGesture()) return;
    update({ busy: task, failures: {} });
    await request().then(
      (answer) => signal.aborted || proceed(answer),
      (error) => update({ failures: { [task]: describeFailure(error, FAILURES[task]) } }),
    );
    update({ busy: null });
    if (state.failures[task])
      find(`#${task}-failure`, HTMLElement).scrollIntoView({ block: "nearest" });
  }

  form.oninput = ({ target }) => {
    const field = fields.find((field) => field === target);
    if (!field) return;
    update({ wishes: { ...state.wishes, [field.name]: valueOf(field) }, failures: {} });
    save("wishes", state.wishes);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!flaw(state.wishes, state.allowsGuests)) run("start", () => start(state.wishes), enter);
  };
  find("#by-code", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    run("join", () => join({ code: find("#code", HTMLInputElement).value }), enter);
  };
  const picker = find("#record-file", HTMLInputElement);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    const rules = find("#record-rules", HTMLSelectElement).value || undefined;
    if (file) run("open", () => anonymous.import(file, { rules }), showRecord);
    // So that the same file can be chosen again, under other rules.
    picker.value = "";
  };
  addEventListener("online", () => update({ failures: {} }), { signal });

  for (const [field, twin] of [names, names.toReversed()]) {
    field.value = myName();
    field.oninput = () => rename((twin.value = field.value));
  }
  showScreen("setup");
  update({});
  // A failure is ignored here: pressing Start will report it.
  asGuest().then(
    (client) => update({ allowsGuests: client !== null }),
    () => {},
  );
}

/** @param {Wishes} wishes */
function start(wishes) {
  const wanted = settings(wishes);
  if (wishes.opponent === "match") return findMatch(wanted);
  return "access" in wanted && wanted.access ? createSeated(wanted) : anonymous.create(wanted);
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function valueOf(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  return field.type === "number" ? Number(field.value) : field.value;
}

/** @param {State} state */
function draw({ wishes, allowsGuests, busy, failures }) {
  /** @type {Record<string, string | false>} */
  const barred = obstacles(wishes, allowsGuests);
  for (const field of fields) {
    const wish = wishes[/** @type {keyof Wishes} */ (field.name)];
    const obstacle = barred[field.type === "radio" ? field.value : field.name];
    field.disabled = Boolean(obstacle);
    field
      .closest("label")
      ?.querySelector("small")
      ?.replaceChildren(obstacle || "");
    if (field instanceof HTMLInputElement && field.type === "radio")
      field.checked = field.value === wish;
    else if (field instanceof HTMLInputElement && field.type === "checkbox")
      field.checked = wish === true && !obstacle;
    else if (obstacle || valueOf(field) !== wish) field.value = obstacle ? "" : String(wish);
  }
  find("#own-rules", HTMLElement).hidden = wishes.preset !== "";
  for (const part of form.querySelectorAll("[data-opponents]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-opponents~=${wishes.opponent}]`));
  }
  const hindrance = flaw(wishes, allowsGuests);
  find("#start", HTMLButtonElement).ariaDisabled = String(Boolean(busy || hindrance));
  setText(
    "#start",
    busy === "start" ? "Starting…" : wishes.opponent === "match" ? "Find an opponent" : "Start",
  );
  setText("#start-failure", hindrance || (failures.start ?? ""));
  setText("#join-failure", failures.join ?? "");
  setText("#open-failure", failures.open ?? "");
}
