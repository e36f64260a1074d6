//! Verdicts without a game. The work is `judge`'s, and these routes find it a thread.

use axum::{extract::State, response::Response};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    analysis_stream,
    route::{BOARD, BODY, MOVE, Route},
};
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{LargeBody, Query},
        middleware::Permission,
        responses::json,
    },
    judge::{
        self, Analysis, AnalyzeRequest, ImportOptions, Imported, Judgement, Review, ReviewRequest,
        ValidateRequest, Validity, WinnerRequest, WinningMove, WinningMoveRequest, Work,
    },
};

pub fn routes() -> Vec<Route> {
    use Code::*;
    let route = |endpoint| Route::new(endpoint, Permission::ApiKeyOrJwt).refusing(BODY);
    let of_a_position = |endpoint| {
        route(endpoint).refusing(BOARD).refusing(MOVE).refusing(&[UnreachableBoard, MoveLimit])
    };
    vec![
        route(routes!(validate)).refusing(BOARD),
        of_a_position(routes!(winner)).refusing(&[Unsupported]),
        route(routes!(winning_move)).refusing(BOARD).refusing(&[OutOfBounds, EmptyCell]),
        route(routes!(import)).refusing(MOVE).refusing(&[
            InvalidRules,
            InvalidRecord,
            UnreachableBoard,
            Unsupported,
            MoveLimit,
        ]),
        of_a_position(routes!(analyze)).refusing(&[Unsupported]),
        route(routes!(review)).refusing(MOVE).refusing(&[MoveLimit, Unsupported]),
    ]
}

/// Can play from the empty board reach this one?
///
/// The answer is exact. Only a valid board has a verdict.
#[utoipa::path(
    post, path = "/validate", tag = "judging", request_body = ValidateRequest,
    responses((status = OK, description = "Whether the board is reachable.", body = Validity)),
)]
async fn validate(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    body.work_on(&app.workers, |body| {
        body.parse::<ValidateRequest>()?.work(|validity| json(&validity))
    })
    .await
}

/// Who won this list of moves, or this board?
#[utoipa::path(
    post, path = "/winner", tag = "judging", request_body = WinnerRequest,
    responses((status = OK, description = "The verdict.", body = Judgement)),
)]
async fn winner(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    Ok(json(&body.work_on(&app.workers, |body| body.parse::<WinnerRequest>()?.work()).await?))
}

/// Did the mark at this point complete a line?
///
/// Any positive 64-bit integer is a player and any rectangle will do. Neither counts nor turn order are checked.
#[utoipa::path(
    post, path = "/winning-move", tag = "judging", request_body = WinningMoveRequest,
    responses((status = OK, description = "The lines through the point.", body = WinningMove)),
)]
async fn winning_move(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let work = |body: LargeBody| judge::winning_move(body.parse()?).map(Work::Done);
    Ok(json(&body.work_on(&app.workers, work).await?))
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "the handler takes the raw body")]
struct FileBody(Vec<u8>);

/// Judge a psq, SGF or text file.
#[utoipa::path(
    post, path = "/import", tag = "judging", params(ImportOptions),
    request_body(content = inline(FileBody), content_type = "application/octet-stream", description = "The file, in any encoding."),
    responses((status = OK, description = "The verdict, with the rules and the moves.", body = Imported)),
)]
async fn import(
    State(app): State<App>,
    Query(options): Query<ImportOptions>,
    body: LargeBody,
) -> Result<Response, Problem> {
    body.work_on(&app.workers, |body| options.work(&body.into_bytes(), |imported| json(&imported)))
        .await
}

/// What is the best move, and who wins with best play?
#[utoipa::path(
    post, path = "/analyze", tag = "judging", request_body = AnalyzeRequest,
    responses((
        status = OK, description = "What the search found in its time, or with `stream` the events.",
        content((Analysis = "application/json"), (String = "text/event-stream")),
    )),
)]
async fn analyze(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let work = move |body: LargeBody| body.parse::<AnalyzeRequest>()?.work(most_ms(app));
    let task = body.work_on(&app.workers, work).await?;
    if task.is_streamed {
        return analysis_stream::answer(app, task).await;
    }
    let search =
        app.games.searchers.analyse(task.time, |searcher, budget| task.run(searcher, budget, None));
    Ok(json(&search.await??))
}

/// How good was each move, and where was the game lost?
#[utoipa::path(
    post, path = "/review", tag = "judging", request_body = ReviewRequest,
    responses((status = OK, description = "What the search found in its time.", body = Review)),
)]
async fn review(State(app): State<App>, body: LargeBody) -> Result<Response, Problem> {
    let work =
        move |body: LargeBody| body.parse::<ReviewRequest>()?.check(most_ms(app)).map(Work::Done);
    let task = body.work_on(&app.workers, work).await?;
    let search =
        app.games.searchers.analyse(task.time, |searcher, budget| task.run(searcher, budget));
    Ok(json(&search.await?))
}

fn most_ms(app: App) -> Option<u64> {
    Some(app.settings.max_analysis_ms.get().into())
}
