//! Where a game's opening stands, as answers give it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    engine::{Choice, Due, Opening, OpeningRule, Step, Zone},
    judge::PointBody,
    notation::Word,
};

pub type OpeningWord = Word<OpeningRule>;
pub type ChoiceWord = Word<Choice>;
type StepWord = Word<Step>;

/// How far from the centre the next stone may be, in king's moves.
#[derive(Serialize, ToSchema)]
#[schema(as = Zone)]
struct ZoneBody {
    min: u32,
    #[schema(required)]
    max: Option<u32>,
}

/// Where an opening stands. The game's `next` is the colour that the one who must act holds now.
#[derive(Serialize, ToSchema)]
pub(super) struct OpeningState {
    rule: OpeningWord,
    step: StepWord,
    /// Whether the opener holds White, so that the two seats have traded numbers.
    swapped: bool,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<ZoneBody>,
    /// In a step that places stones, how many are yet to come.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    stones_left: Option<u32>,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<ChoiceWord>>,
    /// In `declare`, the largest count.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    max_count: Option<u32>,
    /// How many fifth moves are offered, from when that is known until one is picked.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    /// In `pick`, the fifth moves.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    offers: Option<Vec<PointBody>>,
    #[serde(skip)]
    due: Option<Due>,
}

impl From<Opening> for OpeningState {
    fn from(opening: Opening) -> Self {
        let mut state = Self {
            rule: Word(opening.rule()),
            step: Word(opening.step()),
            swapped: opening.is_swapped(),
            zone: None,
            stones_left: None,
            choices: None,
            max_count: None,
            count: opening.declared().map(u32::from),
            offers: None,
            due: opening.due(),
        };
        match opening.due() {
            Some(Due::Stone { zone: Zone { min, max }, left }) => {
                state.zone = Some(ZoneBody { min: min.into(), max: max.map(u32::from) });
                state.stones_left = Some(left.into());
            }
            Some(Due::Choice(other)) => {
                state.choices = Some(
                    [Choice::Black, Choice::White].into_iter().chain(other).map(Word).collect(),
                );
            }
            Some(Due::Count(max)) => state.max_count = Some(max.into()),
            Some(Due::Offers(count)) => state.count = Some(count.into()),
            Some(Due::Pick) => state.offers = Some(opening.offers().map(PointBody::from).collect()),
            None => {}
        }
        state
    }
}

impl OpeningState {
    /// What it waits for, unless it is done.
    pub fn sentence(&self) -> Option<String> {
        let offers = self.offers.iter().flatten().map(|point| format!(" {:?}", point.0));
        let (step, due) = (<&str>::from(self.step.0), self.due?);
        Some(format!(
            "The opening is at the step `{step}`. It waits for {due}{}.",
            String::from_iter(offers)
        ))
    }
}
