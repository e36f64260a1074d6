//! Opening rules, which make the first move fair. A rule is a list of steps, and one machine runs them all.

mod rules;
mod steps;
mod symmetry;

pub use rules::OpeningRule;
pub use steps::{Choice, Due, OpeningError, Step, Zone};
pub(crate) use symmetry::are_symmetrical;

use self::rules::{MAX_OFFERS, Stage, Task};
use super::{Game, Player, Point};

/// Where an opening stands: who acts, what is due and where. Its stones are played in a [`Game`] as well.
///
/// ```
/// use inarow::engine::{Choice, Opening, OpeningRule, Step};
///
/// let mut opening = Opening::new(OpeningRule::Swap2);
/// while opening.step() == Step::PlaceThree {
///     opening.place();
/// }
/// assert!(opening.choose(Choice::Black)?.is_swapped());
/// # Ok::<(), inarow::engine::OpeningError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    rule: OpeningRule,
    /// The present one first.
    stages: &'static [Stage],
    placed_in_stage: u8,
    stones: u8,
    is_swapped: bool,
    /// How many fifth moves are to be offered, or 0 until that is settled.
    count: u8,
    /// As row and column. They are on a board with edges.
    offers: [[u16; 2]; MAX_OFFERS as usize],
}

impl Opening {
    /// Before its first stone.
    pub fn new(rule: OpeningRule) -> Self {
        let (placed_in_stage, stones, is_swapped, count, offers) = Default::default();
        Self { rule, stages: rule.stages(), placed_in_stage, stones, is_swapped, count, offers }
    }

    /// The rule that it follows.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The name of what is due.
    pub fn step(&self) -> Step {
        self.stages.first().map_or(Step::Done, |&(step, ..)| step)
    }

    /// What it will accept next, until it is done.
    pub fn due(&self) -> Option<Due> {
        Some(match self.stages.first()?.2 {
            Task::Place(zones) => Due::Stone {
                zone: zones[usize::from(self.placed_in_stage)],
                left: zones.len() as u8 - self.placed_in_stage,
            },
            Task::Choose(other) => Due::Choice(other.map(|(choice, _)| choice)),
            Task::Declare(max) => Due::Count(max),
            Task::Offer(count) => Due::Offers(count.unwrap_or(self.count)),
            Task::Pick => Due::Pick,
        })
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

    /// How many fifth moves are to be offered, from when that is declared until the opening is done.
    pub fn declared(&self) -> Option<u8> {
        self.actor().and(Some(self.count)).filter(|&count| count > 0)
    }

    /// The fifth moves to pick from, while that is due.
    pub fn offers(&self) -> impl Iterator<Item = Point> + use<> {
        let count = if self.step() == Step::Pick { self.count } else { 0 };
        self.offers
            .into_iter()
            .take(count.into())
            .map(|[row, col]| Point::new(row.into(), col.into()))
    }

    /// Whether someone has yet to choose a colour.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub(crate) fn may_yet_swap(&self) -> bool {
        self.stages.iter().any(|(.., task)| matches!(task, Task::Choose(_)))
    }

    /// Checks that it lets the next stone of `game` go here. Once it is done, any point will do.
    pub fn check(&self, game: &Game, point: Point) -> Result<(), OpeningError> {
        let centre = game.rules().size().map_or(Point::new(0, 0), |size| size.middle());
        match self.due() {
            Some(Due::Stone { zone, .. }) if !zone.contains(point.distance(centre)) => {
                Err(OpeningError::OutsideZone(zone))
            }
            Some(Due::Pick) if !self.offers().any(|offer| offer == point) => {
                Err(OpeningError::NotOffered)
            }
            None | Some(Due::Stone { .. } | Due::Pick) => Ok(()),
            Some(other) => Err(OpeningError::NotDue(other)),
        }
    }

    /// Counts a stone, if one is due, and says whether that has finished a step.
    pub fn place(&mut self) -> bool {
        match self.due() {
            Some(Due::Stone { left: 2.., .. }) => self.placed_in_stage += 1,
            Some(Due::Stone { .. } | Due::Pick) => *self = self.at_next_stage(),
            _ => return false,
        }
        self.stones += 1;
        self.placed_in_stage == 0
    }

    /// The opening after a choice.
    pub fn choose(self, choice: Choice) -> Result<Self, OpeningError> {
        let [(_, actor, Task::Choose(other)), ..] = self.stages else { return Err(self.not_due()) };
        let taking = |colour| Self {
            is_swapped: self.is_swapped ^ (colour != *actor),
            ..self.at_next_stage()
        };
        match (choice, *other) {
            (Choice::Black, _) => Ok(taking(Player::FIRST)),
            (Choice::White, _) => Ok(taking(Player::SECOND)),
            (_, Some((offered, stages))) if offered == choice => Ok(Self { stages, ..self }),
            _ => Err(self.not_due()),
        }
    }

    /// The opening after a declaration of how many fifth moves will be offered.
    pub fn declare(self, count: u64) -> Result<Self, OpeningError> {
        let Some(Due::Count(max)) = self.due() else { return Err(self.not_due()) };
        let count = (1..=max)
            .find(|&allowed| count == u64::from(allowed))
            .ok_or(OpeningError::Count(max))?;
        Ok(Self { count, ..self.at_next_stage() })
    }

    /// The opening after these fifth moves are offered in `game`.
    pub fn offer(mut self, game: &Game, points: &[Point]) -> Result<Self, OpeningError> {
        let Some(Due::Offers(count)) = self.due() else { return Err(self.not_due()) };
        if points.len() != usize::from(count) {
            return Err(OpeningError::OfferCount(count));
        }
        for (index, &point) in points.iter().enumerate() {
            let is_on_board = game.rules().size().is_some_and(|size| size.contains(point));
            if !is_on_board || game.at(point).is_some() {
                return Err(OpeningError::NotFree(point));
            }
            match points[..index].iter().find(|&&other| are_symmetrical(game.moves(), other, point))
            {
                Some(&twin) if twin == point => return Err(OpeningError::Repeated(point)),
                Some(&twin) => return Err(OpeningError::Symmetrical(twin, point)),
                None => self.offers[index] = [point.row as u16, point.col as u16],
            }
        }
        Ok(Self { count, ..self.at_next_stage() })
    }

    fn at_next_stage(self) -> Self {
        Self { stages: &self.stages[1..], placed_in_stage: 0, ..self }
    }

    fn not_due(&self) -> OpeningError {
        self.due().map_or(OpeningError::Done, OpeningError::NotDue)
    }
}
