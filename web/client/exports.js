// All that the module exports. Each name here is a promise to those who use it.

import { Refusal, Unreachable } from "./1-errors.js";
import { randomToken } from "./3-transport.js";
import { colourAfter } from "./6-stones.js";
import { LiveGame } from "./7-live-game.js";
import { LiveTournament } from "./8-live-tournament.js";
import { UserFeed } from "./8-user-feed.js";
import { Client } from "./9-client.js";

export { Client, LiveGame, LiveTournament, Refusal, Unreachable, UserFeed };
export { colourAfter, randomToken };
