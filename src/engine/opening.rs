//! Opening rules, which make the first move fair. A rule is a list of steps, and one machine runs them all.

use super::{Game, Player, Point, Turns};

/// A way to begin a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningRule {
    /// One player places three stones. The other picks a colour, or places two more and leaves the pick to the first.
    Swap2,
}

/// What an [`Opening`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// Swap2's first three stones.
    PlaceThree,
    /// A [`Choice`].
    Choose,
    /// Swap2's fourth and fifth stones.
    PlaceTwo,
    /// The colour that follows them.
    ChooseAgain,
    /// Nothing: ordinary play has begun.
    Done,
}

/// What a player can choose in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Choice {
    /// To play Black.
    Black,
    /// To play White.
    White,
    /// To place two more stones.
    PlaceTwo,
}

/// A step, the colour of whoever takes it, and what they do. The opener holds Black until a swap.
type Stage = (Step, Player, Task);

#[derive(Debug)]
enum Task {
    /// One stone in each zone, of alternating colours.
    Place(&'static [Zone]),
    /// A colour, or else the choice that leads to other stages.
    Choose(Option<(Choice, &'static [Stage])>),
}

/// The least and the most king's moves from the centre.
type Zone = (u64, u64);

const ANYWHERE: Zone = (0, u64::MAX);
const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;

const SWAP2: &[Stage] = &[
    (Step::PlaceThree, BLACK, Task::Place(&[ANYWHERE; 3])),
    (Step::Choose, WHITE, Task::Choose(Some((Choice::PlaceTwo, TWO_MORE)))),
];
const TWO_MORE: &[Stage] = &[
    (Step::PlaceTwo, WHITE, Task::Place(&[ANYWHERE; 2])),
    (Step::ChooseAgain, BLACK, Task::Choose(None)),
];

impl OpeningRule {
    /// What the rule needs of a game and this one lacks, in words.
    pub fn unmet_need(self, game: &Game) -> Option<&'static str> {
        let rules = game.rules();
        let needs = [
            (
                rules.players() == 2 && rules.turns() == Turns::Alternate,
                "two players who alternate",
            ),
            (!rules.gravity(), "a board without gravity"),
            (rules.k() >= 4, "a `k` of 4 or more"),
            (game.ply() == 0, "an empty board to start from"),
        ];
        needs.into_iter().find_map(|(is_met, need)| (!is_met).then_some(need))
    }
}

/// Where an opening stands: who acts, what is due and where. Its stones are played in a [`Game`] as well.
///
/// ```
/// use inarow::engine::{Choice, Opening, OpeningRule, Step};
///
/// let mut opening = Opening::new(OpeningRule::Swap2);
/// while opening.step() == Step::PlaceThree {
///     opening.place();
/// }
/// assert!(opening.after(Choice::Black).is_some_and(|done| done.is_swapped()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// The present one first.
    stages: &'static [Stage],
    placed_in_stage: u8,
    stones: u8,
    is_swapped: bool,
}

impl Opening {
    /// Before its first stone.
    pub fn new(rule: OpeningRule) -> Self {
        let stages = match rule {
            OpeningRule::Swap2 => SWAP2,
        };
        Self { stages, placed_in_stage: 0, stones: 0, is_swapped: false }
    }

    /// What is due.
    pub fn step(&self) -> Step {
        self.stages.first().map_or(Step::Done, |&(step, ..)| step)
    }

    /// The colour that whoever must act holds now, until it is done.
    pub fn actor(&self) -> Option<Player> {
        self.stages.first().map(|&(_, actor, _)| actor)
    }

    /// Whether the opener holds White.
    pub fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    /// How many stones it has placed.
    pub fn stones(&self) -> usize {
        self.stones.into()
    }

    /// Whether something other than a stone is due.
    pub fn awaits_a_choice(&self) -> bool {
        matches!(self.stages, [(_, _, Task::Choose(_)), ..])
    }

    /// Whether it lets the next stone of `game` go here.
    pub fn allows(&self, game: &Game, point: Point) -> bool {
        let centre = game.rules().size().map_or(Point::new(0, 0), |size| size.middle());
        let [(_, _, Task::Place(zones)), ..] = self.stages else { return self.stages.is_empty() };
        let (least, most) = zones[usize::from(self.placed_in_stage)];
        (least..=most).contains(&point.distance(centre))
    }

    /// Counts a stone, if one is due, and says whether that has finished a step.
    pub fn place(&mut self) -> bool {
        let [(_, _, Task::Place(zones)), rest @ ..] = self.stages else { return false };
        self.stones += 1;
        self.placed_in_stage = (self.placed_in_stage + 1) % zones.len() as u8;
        if self.placed_in_stage == 0 {
            self.stages = rest;
        }
        self.placed_in_stage == 0
    }

    /// The opening after a choice, if this step allows it.
    pub fn after(self, choice: Choice) -> Option<Self> {
        let [(_, actor, Task::Choose(other)), rest @ ..] = self.stages else { return None };
        let taking = |colour| Self {
            stages: rest,
            is_swapped: self.is_swapped ^ (colour != *actor),
            ..self
        };
        match choice {
            Choice::Black => Some(taking(BLACK)),
            Choice::White => Some(taking(WHITE)),
            _ => other
                .filter(|&(offered, _)| offered == choice)
                .map(|(_, stages)| Self { stages, ..self }),
        }
    }
}
