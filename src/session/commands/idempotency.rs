//! Idempotency keys. Their records are stored, so the way that they are worked out must never change.

use super::{Action, Command};
use crate::session::{
    identity::Hash,
    journal::{IdempotencyRecord, Seat},
};

#[derive(Clone, Copy, Debug)]
pub struct IdempotencyKey(Hash);

impl IdempotencyKey {
    pub fn new(key: &[u8]) -> Option<Self> {
        (1..=128).contains(&key.len()).then(|| Self(Hash::of(key)))
    }
}

impl IdempotencyRecord {
    pub fn of(command: &Command, seat: Option<Seat>) -> Option<Self> {
        let IdempotencyKey(key) = command.key?;
        let key = seat.map_or(key, |seat| key.with(seat.first_colour().number()));
        let field = |name, value: Option<i128>| {
            value.map(|value| format!(" {name}={value}")).unwrap_or_default()
        };
        let action = match command.action {
            Action::Move { row, col } => {
                format!("move{} col={col}", field("row", row.map(i128::from)))
            }
            Action::Undo { accept: true } => "undo".into(),
            Action::Undo { accept: false } => "no undo".into(),
            Action::Draw { accept: true } => "draw".into(),
            Action::Draw { accept: false } => "no draw".into(),
            Action::Resign => "resign".into(),
            Action::Choose(choice) => format!("choose {}", <&str>::from(choice)),
            Action::Pass => "pass".into(),
            Action::Declare(count) => format!("declare {count}"),
            Action::OfferFifths(ref points) => points
                .iter()
                .fold("offer".into(), |text, point| format!("{text} {},{}", point.row, point.col)),
            Action::Claim { .. } => "claim".into(),
            Action::Abort => "abort".into(),
            Action::Rematch { accept: true, .. } => "rematch".into(),
            Action::Rematch { accept: false, .. } => "no rematch".into(),
            Action::Join(..) | Action::Adjudicate(_) => return None,
        };
        let player = field("player", command.player.map(|player| player.number().into()));
        let version = field("version", command.expected.version.map(i128::from));
        let position = field("position", command.expected.position.map(i128::from));
        Some(Self { key, request: Hash::of(action + &player + &version + &position) })
    }
}
