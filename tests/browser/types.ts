// The client's types are its own, so that it needs nothing. This checks that the spec's fit them.

import type { components } from "inarow-api";

import type { Analysis, Game, Imported, Problem, Review } from "../../web/client.js";
import type { Leaderboard, Profile, Round, Tournament } from "../../web/client.js";

type Spec = components["schemas"];
type Fits<Answer extends Own, Own> = Answer;

export type Checked = [
  Fits<Spec["Game"], Game>,
  Fits<Spec["Analysis"], Analysis>,
  Fits<Spec["Problem"], Problem>,
  Fits<Spec["Review"], Review>,
  Fits<Spec["Imported"], Imported>,
  Fits<Spec["Profile"], Profile>,
  Fits<Spec["Leaderboard"], Leaderboard>,
  Fits<Spec["Tournament"], Tournament>,
  Fits<Spec["Round"], Round>,
];
