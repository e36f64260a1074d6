//! A join code: six characters of Crockford's base 32, to be read out to a friend.

use super::Hash;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 6;

/// It has no `Debug`, so that it cannot slip into a log.
#[derive(Clone, serde::Serialize)]
pub struct JoinCode(String);

impl JoinCode {
    pub fn random() -> Self {
        let letter = |byte: u8| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]);
        Self(rand::random::<[u8; LENGTH]>().map(letter).into_iter().collect())
    }

    /// Reads a code as someone typed it.
    pub fn read(text: &str) -> Option<Self> {
        // Phones turn a typed hyphen into one of several dashes.
        let is_separator = |letter: char| {
            letter.is_whitespace() || matches!(letter, '-' | '\u{2010}'..='\u{2015}')
        };
        let code = text.replace(is_separator, "").to_ascii_uppercase();
        let code = code.replace(['I', 'L'], "1").replace('O', "0");
        (code.len() == LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte)))
            .then_some(Self(code))
    }

    pub fn hash(&self) -> Hash {
        Hash::of(&self.0)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}
