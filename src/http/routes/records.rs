//! Games as files, in and out.

use axum::{
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{games::GamePath, winner::Judgement};
use crate::{
    engine::Preset,
    http::{
        App,
        answers::{PointBody, json},
        body::Large,
        extract::Query,
        problem::{Code, Problem},
        workers::Work,
    },
    notation::{MoveList, PresetWord, Record, RecordFormat, ResolvedRules, Word, WrittenRules},
    session::Session,
    store::GameId,
};

type FormatWord = Word<RecordFormat>;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// `psq` or `sgf`. It is needed only where the file's first bytes do not tell.
    #[param(inline)]
    format: Option<FormatWord>,
    /// The default is `gomoku`. The file gives the board's size.
    #[param(inline, value_type = Option<PresetWord>)]
    rules: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Imported {
    #[serde(flatten)]
    judgement: Judgement,
    rules: ResolvedRules,
    moves: Vec<PointBody>,
}

/// Judge a psq or SGF file.
#[utoipa::path(
    post, path = "/import", tag = "judging", params(ImportOptions),
    request_body(content = String, content_type = "text/plain", description = "The file.", example = "(;SZ[15];B[hh];W[ig])"),
    responses((status = OK, description = "The verdict, with the rules and the moves.", body = Imported)),
)]
pub async fn import(
    State(app): State<App>,
    Query(options): Query<ImportOptions>,
    body: Large,
) -> Result<Response, Problem> {
    let preset = options.rules.as_deref().map_or(Ok(Word(Preset::Gomoku)), Word::parse);
    let Word(preset) = preset.map_err(|why: serde::de::value::Error| {
        Problem::new(Code::InvalidRules, format_args!("in the query, rules: {why}"))
    })?;
    let judge = move |body: Large| {
        let record = Record::read(&body.into_bytes(), options.format.map(|word| word.0))?;
        let rules = WrittenRules::sized(preset, record.size).resolve()?;
        let game = MoveList::Entries(record.moves).play(rules, MoveList::MAX);
        let game = game.map_err(|error| Problem::from(error).without_pointer())?;
        let moves = game.moves().iter().map(|stone| stone.point.into()).collect();
        Ok(Work::Done(json(&Imported {
            judgement: game.verdict().into(),
            rules: (&rules).into(),
            moves,
        })))
    };
    app.workers.run(body, judge).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// `text` is the string form of `moves`.
    #[param(inline)]
    format: FormatWord,
}

/// Write a game's moves as a file.
#[utoipa::path(
    get, path = "/games/{id}/record", tag = "games", params(GamePath, ExportOptions),
    responses((status = OK, description = "The record.", content((String = "text/plain"), (String = "application/x-go-sgf")))),
)]
pub async fn record(
    State(app): State<App>,
    id: GameId,
    Query(options): Query<ExportOptions>,
) -> Result<Response, Problem> {
    const QUICK_MOVES: usize = 500;
    let Word(format) = options.format;
    let copy = |session: &Session| {
        let moves = session.game().moves();
        let loan = (moves.len() > QUICK_MOVES)
            .then(|| app.transit.try_borrow(size_of_val(moves)))
            .transpose();
        loan.map(|loan| (*session.game().rules(), moves.to_vec(), loan))
    };
    let (rules, moves, loan) = app.games.read(id, copy).await??;
    let bytes = size_of_val(&*moves);
    let write = move || Ok(format.write(&rules, &moves)?);
    let text = if loan.is_some() { app.workers.offload(bytes, write).await? } else { write()? };
    let (media_type, file) = match format {
        RecordFormat::Psq => ("text/plain; charset=utf-8", r#"inline; filename="game.psq""#),
        RecordFormat::Sgf => ("application/x-go-sgf", r#"inline; filename="game.sgf""#),
        RecordFormat::Text => ("text/plain; charset=utf-8", r#"inline; filename="game.txt""#),
    };
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, file)], text)
        .into_response())
}
