//! What an opening asks for, and why it refuses something else.

use std::fmt;

use crate::engine::Point;

/// The name of what an [`Opening`](super::Opening) waits for.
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
    /// A stone, within a [`Zone`].
    Place,
    /// How many fifth moves will be offered.
    Declare,
    /// Those moves.
    Offer,
    /// One of them, which becomes Black's stone.
    Pick,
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
    /// To stay Black, and offer ten fifth moves.
    OfferTen,
}

/// How far from the centre a stone may be, in king's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    /// The least.
    pub min: u8,
    /// The most, if there is one.
    pub max: Option<u8>,
}

/// What an opening will accept next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Due {
    /// A stone.
    Stone {
        /// Where it may go.
        zone: Zone,
        /// How many the same player has yet to place, this one included.
        left: u8,
    },
    /// A colour, or else this other choice.
    Choice(Option<Choice>),
    /// A count from 1 to this.
    Count(u8),
    /// So many fifth moves.
    Offers(u8),
    /// A stone on one of the offers.
    Pick,
}

/// Why an opening refuses a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// Something else is due.
    #[error("the opening waits for {0}")]
    NotDue(Due),
    /// No opening is under way.
    #[error("no opening is under way, so there is nothing to choose")]
    Done,
    /// The stone must be in this zone.
    #[error("this stone must be {0}")]
    OutsideZone(Zone),
    /// The stone is on none of the offers.
    #[error("this stone must be on one of the opening's `offers`")]
    NotOffered,
    /// The count must be from 1 to this.
    #[error("the count runs from 1 to {0}")]
    Count(u8),
    /// There must be so many offers.
    #[error("the number of points offered must be {0}")]
    OfferCount(u8),
    /// This offer is taken, or off the board.
    #[error("{0} is not a free point; offer another")]
    NotFree(Point),
    /// This point is offered twice.
    #[error("{0} is offered twice; offer different points")]
    Repeated(Point),
    /// These offers give the same position, turned or mirrored.
    #[error("{0} and {1} are symmetrical; offer only one of them")]
    Symmetrical(Point, Point),
}

impl Zone {
    pub(super) fn contains(self, distance: u64) -> bool {
        distance >= self.min.into() && self.max.is_none_or(|max| distance <= max.into())
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (0, None) => f.write_str("on any free point"),
            (_, Some(0)) => f.write_str("at the centre"),
            (min, None) => write!(f, "at least {min} from the centre, in king's moves"),
            (_, Some(max)) => write!(f, "within {max} of the centre, in king's moves"),
        }
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stone { zone, .. } => write!(f, "a stone {zone}"),
            Self::Choice(None) => f.write_str("a `choice` of `black` or `white`"),
            Self::Choice(Some(other)) => {
                write!(f, "a `choice` of `black`, `white` or `{}`", <&str>::from(other))
            }
            Self::Count(max) => write!(f, "a `count` of fifth moves, from 1 to {max}"),
            Self::Offers(count) => write!(f, "`points` for the fifth move, {count} in all"),
            Self::Pick => f.write_str("a stone on one of its `offers`"),
        }
    }
}
