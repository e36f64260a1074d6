//! Each opening rule, as a list of steps.

use super::{Choice, Step, Zone};
use crate::engine::{Game, Player, Turns, Win};

/// A way to begin a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningRule {
    /// One player places three stones. The other picks a colour, or places two more and leaves the pick to the first.
    Swap2,
    /// One player places three stones, and the other picks a colour.
    Swap,
    /// Black starts at the centre, and plays again at least three cells from it.
    Pro,
    /// As [`Self::Pro`], with four cells.
    LongPro,
    /// After a choice of colour, Black offers two fifth moves and White picks one.
    Rif,
    /// As [`Self::Rif`], but the opener declares how many will be offered.
    Yamaguchi,
    /// As [`Self::Rif`], but White declares how many after the fourth stone, and Black may then swap.
    Soosyrv8,
    /// A choice of colour follows each of five stones, unless Black offers ten fifth moves.
    Taraguchi10,
}

/// A step, the colour of whoever takes it, and what they do. The opener holds Black until a swap.
pub(super) type Stage = (Step, Player, Task);

#[derive(Debug)]
pub(super) enum Task {
    /// One stone in each zone, of alternating colours.
    Place(&'static [Zone]),
    /// A colour, or else the choice that leads to other stages.
    Choose(Option<(Choice, &'static [Stage])>),
    /// How many fifth moves will be offered, up to this.
    Declare(u8),
    /// So many fifth moves, or else as many as were declared.
    Offer(Option<u8>),
    Pick,
}

/// The most fifth moves that any rule has offered.
pub(super) const MAX_OFFERS: u8 = 12;

const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;
const ANYWHERE: Zone = Zone { min: 0, max: None };

const fn within(max: u8) -> Zone {
    Zone { min: 0, max: Some(max) }
}

const fn place(actor: Player, zones: &'static [Zone]) -> Stage {
    (Step::Place, actor, Task::Place(zones))
}

const fn choose(actor: Player) -> Stage {
    (Step::Choose, actor, Task::Choose(None))
}

const fn offer(count: Option<u8>) -> Stage {
    (Step::Offer, BLACK, Task::Offer(count))
}

const CENTRE: Stage = place(BLACK, &[within(0)]);
const FIRST_THREE: Stage = place(BLACK, &[within(0), within(1), within(2)]);
const ANY_WHITE: Stage = place(WHITE, &[ANYWHERE]);
const PICK: Stage = (Step::Pick, WHITE, Task::Pick);

const SWAP2: &[Stage] = &[
    (Step::PlaceThree, BLACK, Task::Place(&[ANYWHERE; 3])),
    (Step::Choose, WHITE, Task::Choose(Some((Choice::PlaceTwo, TWO_MORE)))),
];
const TWO_MORE: &[Stage] = &[
    (Step::PlaceTwo, WHITE, Task::Place(&[ANYWHERE; 2])),
    (Step::ChooseAgain, BLACK, Task::Choose(None)),
];
const SWAP: &[Stage] = &[place(BLACK, &[ANYWHERE; 3]), choose(WHITE)];
const PRO: &[Stage] = &[CENTRE, ANY_WHITE, place(BLACK, &[Zone { min: 3, max: None }])];
const LONG_PRO: &[Stage] = &[CENTRE, ANY_WHITE, place(BLACK, &[Zone { min: 4, max: None }])];
const RIF: &[Stage] = &[FIRST_THREE, choose(WHITE), ANY_WHITE, offer(Some(2)), PICK];
const YAMAGUCHI: &[Stage] = &[
    FIRST_THREE,
    (Step::Declare, BLACK, Task::Declare(MAX_OFFERS)),
    choose(WHITE),
    ANY_WHITE,
    offer(None),
    PICK,
];
const SOOSYRV8: &[Stage] = &[
    FIRST_THREE,
    choose(WHITE),
    ANY_WHITE,
    (Step::Declare, WHITE, Task::Declare(8)),
    choose(BLACK),
    offer(None),
    PICK,
];
const TARAGUCHI10: &[Stage] = &[
    CENTRE,
    choose(WHITE),
    place(WHITE, &[within(1)]),
    choose(BLACK),
    place(BLACK, &[within(2)]),
    choose(WHITE),
    place(WHITE, &[within(3)]),
    (Step::Choose, BLACK, Task::Choose(Some((Choice::OfferTen, &[offer(Some(10)), PICK])))),
    place(BLACK, &[within(4)]),
    choose(WHITE),
];

impl OpeningRule {
    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Swap2 => SWAP2,
            Self::Swap => SWAP,
            Self::Pro => PRO,
            Self::LongPro => LONG_PRO,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosyrv8 => SOOSYRV8,
            Self::Taraguchi10 => TARAGUCHI10,
        }
    }

    /// What the rule needs of a game and this one lacks, in words.
    pub fn unmet_need(self, game: &Game) -> Option<&'static str> {
        let rules = game.rules();
        let has_a_centre = rules.size().is_some_and(|size| {
            [size.rows(), size.cols()].iter().all(|side| side % 2 == 1 && *side >= 9)
        });
        let has_zones = !matches!(self, Self::Swap2 | Self::Swap);
        let is_renjus = has_zones && !matches!(self, Self::Pro | Self::LongPro);
        let needs = [
            (
                rules.players() == 2 && rules.turns() == Turns::Alternate,
                "two players who alternate",
            ),
            (!rules.gravity(), "a board without gravity"),
            (rules.k() >= 4, "a `k` of 4 or more"),
            (game.ply() == 0, "an empty board to start from"),
            (!is_renjus || rules.win() == Win::Renju, "the rules of Renju"),
            (!has_zones || has_a_centre, "a board whose sides are odd, and 9 or more"),
        ];
        needs.into_iter().find_map(|(is_met, need)| (!is_met).then_some(need))
    }
}
