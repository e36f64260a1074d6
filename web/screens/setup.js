// The screen that starts a game or a challenge, finds a game by its code, or opens a record.

import { Refusal } from "/client.js";
import { goTo, goWith } from "../address.js";
import { find, setText, showIf, showScreen } from "../dom.js";
import { isNewGesture } from "../gestures.js";
import { playedRecord } from "../played.js";
import { challenge, createSeated, enter, findMatch } from "../seats.js";
import { anonymous, asGuest, editNameIn } from "../server.js";
import { DEFAULTS, flaw, loadWishes, mayPass, obstacles, openingRules } from "../wishes.js";
import { saveWishes, settings, showOpenings, termsOf } from "../wishes.js";
import { describeFailure } from "../words/failures.js";
import { isolated, userName } from "../words/names.js";
import { describeTerms } from "../words/terms.js";
/** @import { Wishes } from "../wishes.js" */

/** @typedef {"start" | "join" | "open"} Task */
/**
 * @typedef {object} State
 * @property {Wishes} wishes
 * @property {boolean} allowsGuests
 * @property {Task | null} busy
 * @property {Partial<Record<Task, string>>} failures
 */

/** @type {Record<Task, (error: unknown) => string>} */
const FAILURES = {
  start: describeFailure,
  join: (error) => describeFailure(error, { other: "No game has that code. It lasts an hour." }),
  open: (error) =>
    describeFailure(error, {
      too_large: "That file is too large.",
      other: `That file cannot be opened: ${error instanceof Refusal && error.message}.`,
    }),
};

/** @type {Record<string, string>} */
const LAUNCHES = { match: "Find an opponent", challenge: "Send the challenge" };

const form = find("#setup", HTMLFormElement);
const fields = [...form.elements]
  .filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
  .filter((field) => field.name in DEFAULTS);

/**
 * @param {URLSearchParams} address It names the user to challenge, if there is one.
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showSetup(address, signal) {
  const rival = address.get("challenge");
  /** @type {State} */
  let state = {
    wishes: { ...loadWishes(), ...(rival && { opponent: "challenge" }) },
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
      (error) => update({ failures: { [task]: FAILURES[task](error) } }),
    );
    update({ busy: null });
    if (state.failures[task])
      find(`#${task}-failure`, HTMLElement).scrollIntoView({ block: "nearest" });
  }

  form.oninput = ({ target }) => {
    const field = fields.find((field) => field === target);
    if (!field) return;
    update({ wishes: { ...state.wishes, [field.name]: valueOf(field) }, failures: {} });
    if (!rival) saveWishes(state.wishes);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!flaw(state.wishes, state.allowsGuests))
      run("start", () => start(state.wishes, rival), enter);
  };
  find("#by-code", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const code = find("#code", HTMLInputElement).value;
    // The game's own screen shows its terms, and then offers the seat.
    run(
      "join",
      () => anonymous.preview(code),
      ({ id }) => goTo({ game: id, code }),
    );
  };
  const picker = find("#record-file", HTMLInputElement);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    const rules = find("#record-rules", HTMLSelectElement).value || undefined;
    const showRecord = (/** @type {object} */ opened) => goWith({ record: "" }, opened);
    if (file) run("open", () => open(file, rules), showRecord);
    // So that the same file can be chosen again, under other rules.
    picker.value = "";
  };
  addEventListener("online", () => update({ failures: {} }), { signal });

  editNameIn(find("#setup [name=name]", HTMLInputElement));
  const name = isolated(userName(address.get("name")));
  setText("#welcome", rival ? `Challenge ${name}` : "Get a few in a row.");
  for (const part of ["#opponent", "#other-ways"]) showIf(part, !rival);
  showScreen("setup");
  update({});
  // A failure is ignored here: pressing Start will report it.
  asGuest().then(
    (client) => update({ allowsGuests: client !== null }),
    () => {},
  );
}

/**
 * @param {File} file
 * @param {string | undefined} rules
 */
async function open(file, rules) {
  const opened = { name: file.name, bytes: await file.arrayBuffer(), rules, game: 1 };
  return { ...opened, games: (await playedRecord(opened)).games };
}

/**
 * @param {Wishes} wishes
 * @param {string | null} rival
 */
function start(wishes, rival) {
  const wanted = settings(wishes);
  if (rival) return challenge(rival, wanted);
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
  for (const field of fields.filter(({ name }) => name !== "opening")) {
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
  showOpenings(
    find("#setup [name=opening]", HTMLSelectElement),
    openingRules(wishes),
    wishes.opening,
  );
  showIf("#setup label:has([name=passes])", mayPass(wishes));
  showIf("#own-rules", wishes.preset === "");
  for (const part of form.querySelectorAll("[data-opponents]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-opponents~=${wishes.opponent}]`));
  }
  const hindrance = flaw(wishes, allowsGuests);
  find("#start", HTMLButtonElement).ariaDisabled = String(Boolean(busy || hindrance));
  setText("#start", busy === "start" ? "Starting…" : (LAUNCHES[wishes.opponent] ?? "Start"));
  setText("#summary", hindrance ? "" : describeTerms(termsOf(wishes)));
  setText("#start-failure", hindrance || (failures.start ?? ""));
  setText("#join-failure", failures.join ?? "");
  setText("#open-failure", failures.open ?? "");
}
