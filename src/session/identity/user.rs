//! Who asks, and who sits. The service keeps no accounts: a user is an id that a credential proves.

use std::{net::IpAddr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{GUEST_TOKEN_START, Hash, Secret};

const GUEST_ID_START: &str = "guest:";
const MAX_ID: usize = 128;
const MAX_NAME: usize = 40;

fn is_plain(text: &str, max_characters: usize) -> bool {
    text.chars().nth(max_characters).is_none() && !text.contains(char::is_control)
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UserId(Arc<str>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a user's id has 1 to {MAX_ID} characters, and no control character")]
pub struct InvalidUserId;

impl UserId {
    pub fn new(text: &str) -> Result<Self, InvalidUserId> {
        (!text.is_empty() && is_plain(text, MAX_ID)).then(|| Self(text.into())).ok_or(InvalidUserId)
    }

    /// Stands for every seated game in the table of users' games. No user has this id.
    pub fn everyone() -> Self {
        Self("".into())
    }

    /// What is stored in place of the id where that must outlive an erasure, or be heard by others.
    pub fn key(&self) -> Hash {
        Hash::of(format!("id {}", self.0))
    }

    pub fn is_guest(&self) -> bool {
        self.0.starts_with(GUEST_ID_START)
    }

    /// The guest that a token names, if it is spelled as guest tokens are.
    pub fn of_guest(token: &str) -> Option<Self> {
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let random = token.strip_prefix(GUEST_TOKEN_START)?;
        // Anyone can read the id, so it must differ from the hash of the same text as a seat's token.
        let hash = String::from(Hash::of(format!("user {token}")));
        (random.len() == 43 && random.bytes().all(is_base64))
            .then(|| Self(format!("{GUEST_ID_START}{hash}").into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What a player is called in one game, or what a tournament is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name(Arc<str>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a name has up to {0} characters, and no line end, tab or other control character")]
pub struct InvalidName(usize);

impl Name {
    /// A blank name, as a form's empty field gives, is no name.
    pub fn new(text: Option<&str>) -> Result<Option<Self>, InvalidName> {
        Self::of_up_to(MAX_NAME, text)
    }

    pub fn of_up_to(characters: usize, text: Option<&str>) -> Result<Option<Self>, InvalidName> {
        // Bidirectional controls would also reverse the text beside the name.
        let is_direction_control =
            |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let text = text.unwrap_or_default().replace(is_direction_control, "");
        if !is_plain(&text, characters) {
            return Err(InvalidName(characters));
        }
        Ok((!text.trim().is_empty()).then(|| Self(text.into())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A request's credential, read both as a seat's token and as a user. The token is tried first.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub token: Option<Hash>,
    pub user: Option<UserId>,
}

/// Whom a request counts against. Guests are free to make, so they count as their address.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Requester {
    SignedIn(UserId),
    Address(IpAddr),
    /// The server itself, or its operator.
    Nobody,
}

/// Someone who wants a seat.
#[derive(Clone, Debug)]
pub struct Applicant {
    pub holder: Holder,
    pub name: Option<Name>,
    /// Where a guest's quick match comes from, for the limit on aborts.
    pub address: Option<Hash>,
    /// Their rating, if the game is rated and it has been looked up.
    pub rating: Option<f64>,
}

impl Applicant {
    pub fn new(holder: Holder, name: Option<Name>) -> Self {
        Self { holder, name, address: None, rating: None }
    }
}

/// What will act for a seat.
#[derive(Clone, Debug)]
pub enum Holder {
    Token(Hash),
    User(UserId),
}

impl Holder {
    /// The user if there is one, and otherwise this token, which is then given back to be shown.
    pub fn user_or(user: Option<UserId>, token: Secret) -> (Self, Option<Secret>) {
        user.map_or_else(
            || (Self::Token(token.hash()), Some(token)),
            |user| (Self::User(user), None),
        )
    }
}

impl From<Holder> for Caller {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Token(token) => Self { token: Some(token), user: None },
            Holder::User(user) => Self { token: None, user: Some(user) },
        }
    }
}
