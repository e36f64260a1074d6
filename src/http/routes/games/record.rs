//! `GET /games/{id}/record`

use std::iter;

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
    engine::{Ply, Preset},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Query, Visit},
        middleware::Permission,
        responses::Time,
        routes::route::Route,
    },
    notation::{Export, FormatWord, RecordFormat, Word},
    session::{self, Millis, Participant, Session},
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
    /// `text` is the string form of `moves`. `pgn` is only read.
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
        let plies = session.game().ply();
        let permit = (plies > QUICK_MOVES)
            .then(|| app.transit.large(plies * size_of::<(Ply, Millis)>()))
            .transpose();
        permit.map(|permit| (export(session), permit))
    };
    let (game, permit) = app.games.read(id, copy).await??;
    let bytes = size_of_val(&*game.plies);
    let name = file_name(&game);
    let write = move || Ok(game.write(format)?);
    let text = if permit.is_some() { app.workers.offload(bytes, write).await? } else { write()? };
    let (media_type, extension) = match format {
        RecordFormat::Psq => ("text/plain; charset=utf-8", "psq"),
        RecordFormat::Sgf => ("application/x-go-sgf", "sgf"),
        RecordFormat::Text | RecordFormat::Pgn => ("text/plain; charset=utf-8", "txt"),
    };
    let disposition = format!(r#"inline; filename="{name}.{extension}""#);
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)], text)
        .into_response())
}

/// Such as `renju-2026-01-31-Ada-Bo-41-moves`. It leaves out the id, which is an open game's secret.
fn file_name(game: &Export) -> String {
    let rules = match Preset::of(game.rules) {
        Some(preset) => <&str>::from(preset).into(),
        None => format!("{}-in-a-row", game.rules.k()),
    };
    // Nothing else is safe in a header and on every file system.
    let names =
        game.names.iter().map(|(_, name)| name.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    let parts = iter::once(rules).chain(game.date.clone()).chain(names.take(2));
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    format!("{}-{}-moves", parts.join("-"), game.plies.len())
}

fn export(session: &Session) -> Export {
    let (view, start) = (session.view(session::now()), session.created_at());
    let named = |seat: Participant| Some((seat.player, seat.name?.as_str().to_owned()));
    Export {
        result: view.result,
        names: view.participants.into_iter().filter_map(named).collect(),
        opening: view.opening.map(|opening| opening.rule()),
        date: Time(start).to_string().split_once('T').map(|(date, _)| date.to_owned()),
        clock: view.clock.map(|clock| (clock.control.initial_ms, clock.control.increment_ms)),
        times: (0..view.move_count).map(|index| session.time_of_move(index) - start).collect(),
        ..Export::of(session.game())
    }
}
