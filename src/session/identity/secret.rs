//! Tokens, invites and keys are kept only as hashes.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub const GUEST_TOKEN_START: &str = "inarow_guest_";

/// The first 128 bits of a SHA-256 hash, stored as hexadecimal.
///
/// Secrets are long and random, so a fast hash is enough, and comparing hashes leaks nothing of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash([u8; 16]);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let hash = Sha256::digest(bytes);
        Self(std::array::from_fn(|index| hash[index]))
    }

    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    pub fn to_bytes(self) -> [u8; 16] {
        self.0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn with(self, byte: u8) -> Self {
        Self::of([&self.0[..], &[byte]].concat())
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

/// A token or an invite in the clear. It has no `Debug`, so that it cannot slip into a log.
#[derive(Clone, Serialize)]
pub struct Secret(String);

impl Secret {
    pub fn random() -> Self {
        Self(BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
    }

    /// A token that names a new guest.
    pub fn for_a_guest() -> Self {
        Self(
            GUEST_TOKEN_START.to_owned()
                + &BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()),
        )
    }

    /// A client's own token, if it has 22 to 128 URL-safe characters.
    pub fn chosen(text: String) -> Option<Self> {
        let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte);
        ((22..=128).contains(&text.len()) && text.bytes().all(is_safe)).then_some(Self(text))
    }

    pub fn hash(&self) -> Hash {
        Hash::of(&self.0)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}
