//! The Swap2 opening. One player places three stones, and the other picks a colour or places two more.

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::engine::Player;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Opening {
    Swap2,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Choice {
    Black,
    White,
    PlaceTwo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    #[default]
    PlaceThree,
    Choose,
    PlaceTwo,
    ChooseAgain,
    Done,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Swap2 {
    pub step: Step,
    /// Whether the opener has ended up with White.
    pub is_swapped: bool,
    /// How many stones the opening has placed.
    pub(super) stones: usize,
}

impl Swap2 {
    /// The seat that is to act, until the opening is done.
    pub(super) fn actor(self) -> Option<Seat> {
        match self.step {
            Step::PlaceThree | Step::ChooseAgain => Some(Seat::starting_as(Player::FIRST)),
            Step::Choose | Step::PlaceTwo => Some(Seat::starting_as(Player::SECOND)),
            Step::Done => None,
        }
    }

    pub(super) fn awaits_a_choice(self) -> bool {
        matches!(self.step, Step::Choose | Step::ChooseAgain)
    }

    /// Counts one of the opening's stones, and says whether it has finished a step.
    pub(super) fn place(&mut self) -> bool {
        self.stones += 1;
        match self.stones {
            3 => self.step = Step::Choose,
            5 => self.step = Step::ChooseAgain,
            _ => return false,
        }
        true
    }

    /// The opening after a choice, if this step allows it.
    pub(super) fn after(self, choice: Choice) -> Option<Self> {
        let (step, is_swapped) = match (self.step, choice) {
            (Step::Choose, Choice::PlaceTwo) => (Step::PlaceTwo, false),
            (Step::Choose, Choice::Black) | (Step::ChooseAgain, Choice::White) => {
                (Step::Done, true)
            }
            (Step::Choose, Choice::White) | (Step::ChooseAgain, Choice::Black) => {
                (Step::Done, false)
            }
            _ => return None,
        };
        Some(Self { step, is_swapped, ..self })
    }
}
