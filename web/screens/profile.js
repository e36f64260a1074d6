// The screen of a user. Another's has a challenge and a block, and one's own has the account.

import { addressOf, goTo } from "../address.js";
import { showButtons } from "../buttons.js";
import { confirmFirst } from "../dialog.js";
import { find, make, setText, showIf, showScreen } from "../dom.js";
import { refresh } from "../feed.js";
import { setTitle } from "../news.js";
import { PRESETS } from "../presets.js";
import { anonymous, asGuest, editNameIn, guest } from "../server.js";
import { fill, showFooting, showItems, tableRow, userLink } from "../sheet.js";
import { forgetAll, load, save } from "../storage.js";
import { plainName, userName } from "../words/names.js";
/** @import { Client, Profile } from "../client.js" */

/** @typedef {{ client: Client | null, profile: Profile | null, blocked: string[] }} Facts */

/**
 * @param {URLSearchParams} address Without a user it is one's own. `name` is for a user whom the server knows by none.
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showProfile(address, signal) {
  /** @returns {Promise<Facts>} */
  async function read() {
    const client = await asGuest();
    const user = address.get("user") || (client && guest()?.user);
    const [profile, blocks] = await Promise.all([
      user ? anonymous.profile(user) : null,
      client?.blocks(),
    ]);
    return { client, profile, blocked: blocks?.users ?? [] };
  }

  /** @param {Facts} facts */
  function draw({ client, profile, blocked }) {
    if (!profile) return showFooting("This server keeps no profiles for guests.");
    const { user, ratings } = profile;
    const [isOwn, name] = [user === guest()?.user, plainName(profile.name ?? address.get("name"))];
    const title = isOwn ? "My profile" : userName(name);
    setTitle(title);
    setText("#profile h1", title);
    showItems("#ratings", ratings.map(ratingRow));
    showIf(
      "#ratings .aside",
      ratings.some(({ provisional }) => provisional),
    );
    showIf("#unrated", ratings.length === 0);
    showIf("#account", isOwn && client);
    if (!client) return;
    if (isOwn) return drawAccount(client, blocked, signal);

    const isBlocked = blocked.includes(user);
    const toggleBlock = async () => {
      save(`${user}/name`, name);
      await (isBlocked ? client.unblock(user) : client.block(user));
      refresh();
      return read();
    };
    showButtons("#approaches", [
      !isBlocked && {
        label: "Challenge",
        isPrimary: true,
        press: () => goTo({ challenge: user, name }),
      },
      { label: isBlocked ? "Unblock" : "Block", press: () => fill(toggleBlock, draw, signal) },
    ]);
    if (isBlocked)
      showFooting("They are blocked. You will not meet in a quick match, or see their challenges.");
  }

  showScreen("profile");
  setText("#profile h1", "Profile");
  for (const part of ["#ratings", "#unrated", "#account"]) showIf(part, false);
  showButtons("#approaches", []);
  fill(read, draw, signal);
}

/** @param {Profile["ratings"][0]} entry */
const ratingRow = ({ rules, rating, provisional, wins, draws, losses }) =>
  tableRow(
    make("a", { href: addressOf({ leaders: rules }) }, PRESETS[rules]?.title ?? rules),
    `${Math.round(rating)}${provisional ? "?" : ""}`,
    wins,
    draws,
    losses,
  );

/** @type {(client: Client, blocked: string[], signal: AbortSignal) => void} */
function drawAccount(client, blocked, signal) {
  const erase = async () => {
    await client.deleteMe();
    forgetAll();
    location.replace("/");
  };
  const warning =
    "Delete your account? Your games in play are resigned, and your ratings and name are gone for good.";
  const press = () => confirmFirst(warning, "Yes, delete it", () => fill(erase, () => {}, signal));
  editNameIn(find("#account input", HTMLInputElement));
  showItems(
    "#blocked",
    blocked.map((user) => make("li", {}, userLink({ user, name: load(`${user}/name`) }))),
  );
  showButtons("#erase", [{ label: "Delete my account", press }]);
}
