//! `GET /games/{id}/record`

use axum::{
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::game::GamePath;
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Query, Visit},
        middleware::Permission,
        routes::route::Route,
    },
    notation::{FormatWord, RecordFormat, Word},
    session::{Participant, Session},
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::of_game(routes!(record), Permission::Anyone)
            .refusing(&[Code::InvalidRequest, Code::Unsupported]),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// `text` is the string form of `moves`.
    #[param(inline)]
    format: FormatWord,
}

/// Write a game as a file.
#[utoipa::path(
    get, path = "/games/{id}/record", tag = "games", params(GamePath, ExportOptions),
    responses((status = OK, description = "The record.", content((String = "text/plain"), (String = "application/x-go-sgf")))),
)]
async fn record(
    State(app): State<App>,
    Visit(id): Visit,
    Query(options): Query<ExportOptions>,
) -> Result<Response, Problem> {
    const QUICK_MOVES: usize = 500;
    let Word(format) = options.format;
    let copy = |session: &Session| {
        let moves = session.game().moves();
        let permit =
            (moves.len() > QUICK_MOVES).then(|| app.transit.large(size_of_val(moves))).transpose();
        let named = |seat: Participant| Some((seat.player, seat.name?.as_str().to_owned()));
        let names = Vec::from_iter(session.participants().into_iter().filter_map(named));
        permit.map(|permit| {
            (*session.game().rules(), moves.to_vec(), session.result(), names, permit)
        })
    };
    let (rules, moves, result, names, permit) = app.games.read(id, copy).await??;
    let bytes = size_of_val(&*moves);
    let write = move || Ok(format.write(&rules, &moves, result, &names)?);
    let text = if permit.is_some() { app.workers.offload(bytes, write).await? } else { write()? };
    let (media_type, file) = match format {
        RecordFormat::Psq => ("text/plain; charset=utf-8", r#"inline; filename="game.psq""#),
        RecordFormat::Sgf => ("application/x-go-sgf", r#"inline; filename="game.sgf""#),
        RecordFormat::Text => ("text/plain; charset=utf-8", r#"inline; filename="game.txt""#),
    };
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, file)], text)
        .into_response())
}
