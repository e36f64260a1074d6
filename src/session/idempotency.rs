//! Idempotency keys. Their records are stored, so the way that they are worked out must never change.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Action, Command, Hash, Refusal, Seat};

#[derive(Clone, Copy, Debug)]
pub struct IdempotencyKey(Hash);

impl IdempotencyKey {
    pub fn new(key: &[u8]) -> Option<Self> {
        (1..=128).contains(&key.len()).then(|| Self(Hash::of(key)))
    }
}

/// That a key was accepted, and with which request.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IdempotencyRecord {
    key: Hash,
    request: Hash,
}

impl IdempotencyRecord {
    pub(super) fn of(command: &Command, seat: Option<Seat>) -> Option<Self> {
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

/// Boxed, since most games have none.
#[derive(Debug, Default)]
pub(super) struct IdempotencyRecords(Option<Box<HashMap<Hash, Hash>>>);

impl IdempotencyRecords {
    pub fn keep(&mut self, record: IdempotencyRecord) {
        self.0.get_or_insert_default().insert(record.key, record.request);
    }

    pub fn has(&self, record: IdempotencyRecord) -> Result<bool, Refusal> {
        match self.0.as_ref().and_then(|requests| requests.get(&record.key)) {
            Some(&request) if request != record.request => Err(Refusal::KeyReused),
            found => Ok(found.is_some()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |requests| 64 + 40 * requests.capacity())
    }
}
