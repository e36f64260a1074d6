//! Fuzzes the reader that `READER` names: `board`, `moves`, `psq`, `sgf`, `pgn` or `text`.
//!
//! The readers are private, so their source is compiled in here.

#![no_main]
#![allow(
    dead_code,
    unexpected_cfgs,
    unfulfilled_lint_expectations,
    unused_imports,
    clippy::wrong_self_convention,
    reason = "only the readers are used"
)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/notation/mod.rs"]
mod notation;

use std::{num::NonZeroUsize, sync::LazyLock};

use engine::{Board, Game, Preset, reach};
use notation::{
    Export, GameResult, Letters, MoveList, Record, RecordFormat, WrittenBoard, WrittenRules,
};
use strum::VariantArray;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match READER.as_str() {
        "board" => _ = board(bytes),
        "moves" => _ = moves(bytes),
        "psq" => _ = record(bytes, RecordFormat::Psq),
        "sgf" => _ = record(bytes, RecordFormat::Sgf),
        "pgn" => _ = record(bytes, RecordFormat::Pgn),
        "text" => _ = record(bytes, RecordFormat::Text),
        other => panic!("there is no reader called {other}"),
    }
});

/// A board that is read and found reachable must replay from its witness.
fn board(bytes: &[u8]) -> Option<()> {
    let (rules, board, marks): (WrittenRules, WrittenBoard, Option<_>) =
        serde_json::from_slice(bytes).ok()?;
    let (rules, board) = board.resolve(rules, marks.as_ref()).ok()?;
    let reached = reach(&rules, &board).ok()?;
    let mut game = Game::new(rules);
    for ply in reached.plies(&rules) {
        game.replay(ply).unwrap();
    }
    assert_eq!(
        (Board::from_fn(board.size(), |point| game.at(point)), game.verdict()),
        (board, reached.verdict)
    );
    Some(())
}

/// Moves that are read must come back the same from their string.
fn moves(bytes: &[u8]) -> Option<()> {
    let (rules, moves): (WrittenRules, MoveList) = serde_json::from_slice(bytes).ok()?;
    let rules = rules.resolve().ok()?;
    let letters = Letters::VARIANTS[bytes.len() % Letters::VARIANTS.len()];
    let game = moves.with_letters(letters).play(rules, MoveList::MAX).ok()?;
    let text = Export::of(&game).write(RecordFormat::Text).ok()?;
    let again = MoveList::Text(text, Letters::All).play(rules, MoveList::MAX).unwrap();
    assert!(again.plies().eq(game.plies()));
    Some(())
}

/// A file that is read must come back the same from its export.
fn record(bytes: &[u8], format: RecordFormat) -> Option<()> {
    let preset = Preset::VARIANTS.get(bytes.len() % (2 * Preset::VARIANTS.len()));
    let number = NonZeroUsize::MIN.saturating_add(usize::from(bytes.len().is_multiple_of(5)));
    let record = Record::read(bytes, Some(format), Some(number)).ok()?;
    let game = record.replay(preset.map(|&preset| preset.into())).ok()?.game;
    let export = Export::of(&game).write(RecordFormat::Sgf).ok()?;
    let again = Record::read(export.as_bytes(), None, None).unwrap().replay(None).unwrap();
    assert_eq!(again.result, game.outcome().map(GameResult::from));
    assert!(again.game.rules() == game.rules() && again.game.plies().eq(game.plies()));
    Some(())
}
