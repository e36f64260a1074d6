//! `POST /validate`

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    engine::{ReachError, Reached, Turns, Unreachable},
    http::{
        app::App,
        error::Problem,
        extract::LargeBody,
        limits::Work,
        middleware::Permission,
        openapi::always,
        responses::{MovesBody, VerdictBody, json},
        routes::route::{BOARD, BODY, Route},
    },
    notation::{Marks, WrittenBoard, WrittenRules},
};

pub fn routes() -> Vec<Route> {
    vec![Route::new(routes!(validate), Permission::ApiKeyOrJwt).refusing(BODY).refusing(BOARD)]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"board": ["XOX", "OOX", "XO."], "witness": true})))]
struct ValidateRequest {
    board: WrittenBoard,
    rules: Option<WrittenRules>,
    marks: Option<Marks>,
    /// Also answer with a legal order of moves that reaches the board.
    witness: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples(json!({
    "valid": false, "reason": "wrong_count",
    "detail": "player 1 has 3 of the 3 stones, but the turn order gives them 2"
})))]
enum Validity {
    Valid(ValidBoard),
    Invalid(InvalidBoard),
}

#[derive(Serialize, ToSchema)]
struct InvalidBoard {
    #[schema(schema_with = always::<false>)]
    valid: bool,
    reason: Reason,
    detail: String,
}

#[derive(Serialize, ToSchema)]
struct ValidBoard {
    #[schema(schema_with = always::<true>)]
    valid: bool,
    #[serde(flatten)]
    verdict: VerdictBody,
    /// With `witness`: an order of moves that reaches the board, as `[row, col]`, or under free turns as `[row, col, player]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Vec<Vec<i64>>>)]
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

/// Can play from the empty board reach this one?
///
/// The answer is exact. Only a valid board has a verdict.
#[utoipa::path(
    post, path = "/validate", tag = "judging", request_body = ValidateRequest,
    responses((status = OK, description = "Whether the board is reachable.", body = Validity)),
)]
async fn validate(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let read = |body: LargeBody| {
        let request: ValidateRequest = body.parse()?;
        let (rules, board) =
            request.board.resolve(request.rules.unwrap_or_default(), request.marks.as_ref())?;
        let witness = (request.witness == Some(true)).then_some(rules.turns());
        Work::reaching(rules, board, move |reached| judge(reached, witness))
    };
    body.work_on(&app.workers, read).await
}

fn judge(
    reached: Result<Reached, ReachError>,
    witness: Option<Turns>,
) -> Result<Response, Problem> {
    Ok(json(&match reached {
        Ok(reached) => Validity::Valid(ValidBoard {
            valid: true,
            verdict: (&reached.verdict).into(),
            moves: witness.map(|turns| MovesBody(reached.moves, turns)),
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
    }))
}
