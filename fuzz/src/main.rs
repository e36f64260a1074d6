//! Fuzzes the reader that `READER` names: `board`, `moves`, `psq` or `sgf`.
//!
//! The readers are private, so their source is compiled in here.

#![no_main]
#![allow(
    dead_code,
    unused_imports,
    clippy::wrong_self_convention,
    reason = "only the readers are used"
)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/notation/mod.rs"]
mod notation;

use std::sync::LazyLock;

use engine::{Board, Game, Preset, reach};
use notation::{MoveList, Record, RecordFormat, WrittenBoard, WrittenRules};
use strum::VariantArray;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match READER.as_str() {
        "board" => _ = board(bytes),
        "moves" => _ = moves(bytes),
        "psq" => _ = record(bytes, RecordFormat::Psq),
        "sgf" => _ = record(bytes, RecordFormat::Sgf),
        other => panic!("there is no reader called {other}"),
    }
});

/// A board that is read and found reachable must replay from its witness.
fn board(bytes: &[u8]) -> Option<()> {
    let (rules, board): (WrittenRules, WrittenBoard) = serde_json::from_slice(bytes).ok()?;
    let rules = rules.resolve_for(&board).ok()?;
    let board = board.into_board(&rules).ok()?;
    let reached = reach(&rules, &board).ok()?;
    let mut game = Game::new(rules);
    for &stone in &reached.moves {
        game.play(stone).unwrap();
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
    let game = moves.play(rules, MoveList::MAX).ok()?;
    let text = RecordFormat::Text.write(&rules, game.moves()).ok()?;
    assert_eq!(MoveList::Text(text).play(rules, MoveList::MAX).unwrap().moves(), game.moves());
    Some(())
}

/// A file that is read must come back the same from its export.
fn record(bytes: &[u8], format: RecordFormat) -> Option<()> {
    let preset = Preset::VARIANTS[bytes.len() % Preset::VARIANTS.len()];
    let import = |bytes: &[u8], format| {
        let record = Record::read(bytes, format).ok()?;
        let rules = WrittenRules::sized(preset, record.size).resolve().unwrap();
        MoveList::Entries(record.moves).play(rules, MoveList::MAX).ok()
    };
    let game = import(bytes, Some(format))?;
    let again = import(format.write(game.rules(), game.moves()).unwrap().as_bytes(), None).unwrap();
    assert_eq!((again.rules(), again.moves()), (game.rules(), game.moves()));
    Some(())
}
