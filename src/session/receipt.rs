//! Idempotency keys. Receipts are stored, so the way that they are worked out must never change.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Action, Command, Refusal};

/// The first 128 bits of a SHA-256 hash, stored as hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Hash([u8; 16]);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let hash = Sha256::digest(bytes);
        Self(std::array::from_fn(|index| hash[index]))
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        format!("{:032x}", u128::from_be_bytes(hash.0))
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(|number| Self(number.to_be_bytes()))
    }
}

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
pub struct Receipt {
    key: Hash,
    request: Hash,
}

impl Receipt {
    pub(super) fn of(command: &Command) -> Option<Self> {
        let IdempotencyKey(key) = command.key?;
        let field = |name, value: Option<i128>| {
            value.map(|value| format!(" {name}={value}")).unwrap_or_default()
        };
        let action = match command.action {
            Action::Move { row, col } => {
                format!("move{} col={col}", field("row", row.map(i128::from)))
            }
            Action::Undo => "undo".into(),
        };
        let player = field("player", command.player.map(|player| player.number().into()));
        let version = field("version", command.version.map(i128::from));
        Some(Self { key, request: Hash::of(action + &player + &version) })
    }
}

/// Boxed, since most games have none.
#[derive(Debug, Default)]
pub(super) struct Receipts(Option<Box<HashMap<Hash, Hash>>>);

impl Receipts {
    pub fn keep(&mut self, receipt: Receipt) {
        self.0.get_or_insert_default().insert(receipt.key, receipt.request);
    }

    pub fn has(&self, receipt: Receipt) -> Result<bool, Refusal> {
        match self.0.as_ref().and_then(|requests| requests.get(&receipt.key)) {
            Some(&request) if request != receipt.request => Err(Refusal::KeyReused),
            found => Ok(found.is_some()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |requests| 64 + 40 * requests.capacity())
    }
}
