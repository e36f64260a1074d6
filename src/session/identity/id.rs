//! The ids of games and tournaments.

use std::{fmt, str::FromStr};

use base64::{Engine, display::Base64Display, prelude::BASE64_URL_SAFE_NO_PAD};

macro_rules! ids {
    ($($id:ident),*) => {$(
        /// 128 bits that nobody can guess.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub [u8; 16]);

        impl $id {
            pub fn random() -> Self {
                Self(rand::random())
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Base64Display::new(&self.0, &BASE64_URL_SAFE_NO_PAD).fmt(f)
            }
        }

        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $id {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let id = String::deserialize(deserializer)?.parse();
                id.map_err(|()| serde::de::Error::custom("an id is misspelled"))
            }
        }

        /// An id can be a secret, so it stays out of logs.
        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(stringify!($id))
            }
        }

        impl FromStr for $id {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                let mut bytes = [0; 16];
                match BASE64_URL_SAFE_NO_PAD.decode_slice(text, &mut bytes) {
                    Ok(16) => Ok(Self(bytes)),
                    _ => Err(()),
                }
            }
        }
    )*};
}

ids!(GameId, TournamentId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_exactly_one_spelling() {
        for byte in 0..=u8::MAX {
            let id = GameId([byte; 16]);
            let text = id.to_string();
            assert!(text.parse() == Ok(id));
            for other in [&text[1..], &format!("{text}A"), &format!("{text}==")] {
                assert!(other.parse::<GameId>().is_err(), "{other}");
            }
        }
    }
}
