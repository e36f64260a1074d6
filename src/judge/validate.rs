//! `POST /validate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MovesBody, PointOrPass, Problem, VerdictBody, Work, schemas::always};
use crate::{
    engine::{ReachError, Reached, Rules, Unreachable},
    notation::{Marks, WrittenBoard, WrittenRules},
};

/// A board, and its rules.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"board": ["XOX", "OOX", "XO."], "witness": true})))]
pub struct ValidateRequest {
    board: WrittenBoard,
    rules: Option<WrittenRules>,
    marks: Option<Marks>,
    /// Also answer with a legal order of moves that reaches the board.
    witness: Option<bool>,
}

/// Whether play can reach a board.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples(json!({
    "valid": false, "reason": "wrong_count",
    "detail": "player 1 has 3 of the 3 stones, but the turn order gives them 2"
})))]
#[non_exhaustive]
pub enum Validity {
    /// It can.
    Valid(ValidBoard),
    /// It cannot.
    Invalid(InvalidBoard),
}

/// Why no play reaches a board.
#[derive(Serialize, ToSchema)]
pub struct InvalidBoard {
    #[schema(schema_with = always::<false>)]
    valid: bool,
    reason: Reason,
    detail: String,
}

/// The verdict of a board that play can reach.
#[derive(Serialize, ToSchema)]
pub struct ValidBoard {
    #[schema(schema_with = always::<true>)]
    valid: bool,
    #[serde(flatten)]
    verdict: VerdictBody,
    /// With `witness`: an order of moves that reaches the board, as `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Vec<PointOrPass>>)]
    moves: Option<MovesBody>,
}

/// The first that applies, in this order.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    WrongCount,
    FloatingStone,
    PlayedAfterWin,
    NoMoveOrder,
}

/// Can play from the empty board reach this one? The answer is exact.
pub fn validate(request: ValidateRequest) -> Result<Validity, Problem> {
    request.work(|validity| validity)?.finish()
}

impl ValidateRequest {
    /// `write` is part of the work, since a witness can be long.
    pub(crate) fn work<T: 'static>(self, write: fn(Validity) -> T) -> Result<Work<T>, Problem> {
        let (rules, board) =
            self.board.resolve(self.rules.unwrap_or_default(), self.marks.as_ref())?;
        let witness = (self.witness == Some(true)).then_some(rules);
        Work::reaching(rules, board, move |reached| judge(reached, witness).map(write))
    }
}

fn judge(
    reached: Result<Reached, ReachError>,
    witness: Option<Rules>,
) -> Result<Validity, Problem> {
    Ok(match reached {
        Ok(reached) => Validity::Valid(ValidBoard {
            valid: true,
            verdict: (&reached.verdict).into(),
            moves: witness.map(|rules| MovesBody(reached.plies(&rules), rules.turns())),
        }),
        Err(ReachError::Unreachable(why)) => {
            let reason = match why {
                Unreachable::WrongCount { .. } => Reason::WrongCount,
                Unreachable::FloatingStone(_) => Reason::FloatingStone,
                Unreachable::PlayedAfterWin(_) => Reason::PlayedAfterWin,
                Unreachable::NoMoveOrder => Reason::NoMoveOrder,
            };
            Validity::Invalid(InvalidBoard { valid: false, reason, detail: why.to_string() })
        }
        Err(error) => return Err(error.into()),
    })
}
