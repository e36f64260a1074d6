//! An app's own notes on a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{
    Map, Value,
    value::{RawValue, to_raw_value},
};

const MAX_BYTES: usize = 2048;
/// Indents and escapes may make it this long as it is sent. A longer one is not even parsed.
const MAX_SENT_BYTES: usize = 8 * MAX_BYTES;

/// A JSON object on one line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Metadata(Arc<RawValue>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum InvalidMetadata {
    #[error("`metadata` must be a JSON object, with named fields in braces")]
    NoObject,
    #[error(
        "`metadata` has half a character, a huge number or very deep nesting, which other players' apps could not read"
    )]
    Unreadable,
    #[error("`metadata` takes up to 2 KiB as JSON; keep the rest elsewhere, under the game's id")]
    TooLarge,
}

impl Metadata {
    pub fn new(sent: &RawValue) -> Result<Self, InvalidMetadata> {
        if !sent.get().starts_with('{') {
            return Err(InvalidMetadata::NoObject);
        }
        if sent.get().len() > MAX_SENT_BYTES {
            return Err(InvalidMetadata::TooLarge);
        }
        let compact = serde_json::from_str::<Map<String, Value>>(sent.get())
            .and_then(|object| to_raw_value(&object))
            .map_err(|_| InvalidMetadata::Unreadable)?;
        if compact.get().len() > MAX_BYTES {
            return Err(InvalidMetadata::TooLarge);
        }
        Ok(Self(compact.into()))
    }

    pub fn bytes(&self) -> usize {
        self.0.get().len()
    }
}
