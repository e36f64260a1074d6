//! The moves of a game: those made, and those open.

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    engine::{Game, Opening, Win},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Query, Switch, Visit},
        middleware::Permission,
        responses::{Stone, Time, json},
        routes::route::Route,
    },
    judge::{
        ForbiddenWord, PointBody,
        legal_moves::{check_can_be_listed, judge_points},
    },
    notation::{Pass, PassWord, ResolvedRules, Word},
    session::Session,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(list_moves), Permission::Anyone).refusing(&[Code::InvalidRequest]),
        Route::of_game(routes!(legal_moves), Permission::Anyone)
            .refusing(&[Code::Unsupported, Code::SearchLimit]),
    ]
}

const DEFAULT_PAGE: usize = 1000;
const MAX_PAGE: usize = 10_000;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The first move wanted, counting from 0.
    from: Option<usize>,
    /// The most moves wanted.
    #[param(default = 1000, maximum = 10_000)]
    limit: Option<usize>,
    /// Give each move its `at`.
    #[serde(default)]
    #[param(value_type = Option<bool>)]
    times: Switch,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum MoveOrPass {
    Move(Stone),
    Pass(PassWord),
}

/// With all of a game's moves, this is itself a body for `/winner`, `/analyze` and `POST /games`.
#[derive(Serialize, ToSchema)]
struct MovePage {
    moves: Vec<MoveOrPass>,
    /// How many moves the game has.
    total: usize,
    version: u32,
    rules: ResolvedRules,
}

/// List the moves made, oldest first.
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "games", params(GamePath, Paging),
    responses((status = OK, description = "One page of moves.", body = MovePage)),
)]
async fn list_moves(
    State(app): State<App>,
    Visit(id): Visit,
    Query(paging): Query<Paging>,
) -> Result<Response, Problem> {
    let limit = paging.limit.unwrap_or(DEFAULT_PAGE);
    if limit > MAX_PAGE {
        return Err(Problem::new(
            Code::InvalidRequest,
            "`limit` is at most 10,000; use `from` for the next page",
        ));
    }
    let page = |session: &Session| {
        let game = session.game();
        let timed = |index| match game.ply_at(index).stone() {
            Some(stone) => {
                let at = paging.times.0.then(|| Time(session.time_of_move(index)));
                MoveOrPass::Move(Stone { at, ..Stone::from(&stone) })
            }
            None => MoveOrPass::Pass(Word(Pass::Pass)),
        };
        MovePage {
            moves: (paging.from.unwrap_or(0)..game.ply()).take(limit).map(timed).collect(),
            total: game.ply(),
            version: session.version(),
            rules: session.game().rules().into(),
        }
    };
    Ok(json(&app.games.read(id, page).await?))
}

#[derive(Default, Serialize, ToSchema)]
#[schema(examples(json!({"moves": [[0, 2], [2, 1]], "forbidden": [], "forbidden_kinds": []})))]
struct LegalMoves {
    moves: Vec<PointBody>,
    /// In Renju, where Black may play but would lose by it.
    forbidden: Vec<PointBody>,
    /// Why, for each of those points in order.
    forbidden_kinds: Vec<ForbiddenWord>,
    /// Whether the player to move may pass. It is left out when it is false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    can_pass: bool,
}

/// List the legal moves, on a board of up to 10,000 cells.
#[utoipa::path(
    get, path = "/games/{id}/legal-moves", tag = "games", params(GamePath),
    responses((status = OK, description = "The points open to the player to move.", body = LegalMoves)),
)]
async fn legal_moves(State(app): State<App>, Visit(id): Visit) -> Result<Response, Problem> {
    let copy = |session: &Session| {
        let game = session.game();
        check_can_be_listed(game)
            .map(|()| (!session.is_over()).then(|| (game.clone(), session.opening_under_way())))
    };
    match app.games.read(id, copy).await?? {
        None => Ok(json(&LegalMoves::default())),
        Some((game, opening)) if game.rules().win() == Win::Renju => {
            app.workers.offload(0, move || list(&game, opening)).await
        }
        Some((game, opening)) => list(&game, opening),
    }
}

fn list(game: &Game, opening: Option<Opening>) -> Result<Response, Problem> {
    let can_pass = game.rules().passes() && opening.is_none();
    let mut legal = LegalMoves { can_pass, ..LegalMoves::default() };
    let is_allowed = |&point: &_| opening.is_none_or(|opening| opening.check(game, point).is_ok());
    judge_points(game, game.open_points().filter(is_allowed), |point, kind| match kind {
        None => legal.moves.push(point.into()),
        Some(kind) => {
            legal.forbidden.push(point.into());
            legal.forbidden_kinds.push(Word(kind));
        }
    })?;
    Ok(json(&legal))
}
