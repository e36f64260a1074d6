//! An app's own sign-in: turns a JWT into the user that it proves.

mod flags;
mod key_ring;
mod keys;
mod signatures;

use std::time::Duration;

pub use flags::SignInFlags;
use jsonwebtoken::{
    Header, Validation, decode, decode_header, errors::ErrorKind, get_current_timestamp,
};
use quick_cache::sync::Cache;
use serde::Deserialize;

use self::{key_ring::KeyRing, keys::Key};
use crate::session::{Hash, UserId};

/// How far the provider's clock and ours may differ, in seconds.
const SKEW: u64 = 30;
/// Checking a signature costs as much as several moves, so this many good tokens are cached.
const REMEMBERED: usize = 50_000;

pub struct SignIn {
    ring: KeyRing,
    validation: Validation,
    /// By the token's hash.
    verified: Cache<Hash, Verified>,
}

#[derive(Clone)]
struct Verified {
    user: UserId,
    good_until: u64,
    key: Hash,
}

impl Verified {
    /// Until it expires, or if it is accepted only for the skew, until that is over too.
    fn with_time_left(self) -> (UserId, Duration) {
        let left = self.good_until.saturating_sub(get_current_timestamp());
        (self.user, Duration::from_secs(if left > SKEW { left - SKEW } else { left + 1 }))
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum JwtError {
    #[error("this bearer is no seat's token here, and as a JWT {0}")]
    Refused(&'static str),
    #[error("the sign-in provider's latest keys cannot be fetched just now; try again shortly")]
    KeysUnavailable,
}

impl SignIn {
    pub async fn new(flags: &SignInFlags) -> Result<Option<Self>, String> {
        _ = signatures::RING.install_default();
        let ring = match (&flags.jwt_keys, &flags.jwt_secret) {
            (Some(place), _) => KeyRing::at(place).await?,
            (None, Some(secret)) => {
                KeyRing::fixed(Key::shared(secret.trim_end_matches(['\r', '\n']))?)
            }
            (None, None) => return Ok(None),
        };
        let [issuers, audiences] = [&flags.jwt_issuer, &flags.jwt_audience].map(|flag| {
            // A value may also hold a comma of its own, so the whole of it counts too.
            let values =
                flag.iter().flat_map(|text| text.split(',').map(str::trim).chain([&**text]));
            Vec::from_iter(values.filter(|value| !value.is_empty()))
        });
        if issuers.is_empty() || audiences.is_empty() {
            return Err("--jwt-issuer and --jwt-audience cannot be empty; copy `iss` and `aud` from a token".into());
        }
        let mut validation =
            Validation { leeway: SKEW, validate_nbf: true, ..Validation::default() };
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(&issuers);
        validation.set_audience(&audiences);
        Ok(Some(Self { ring, validation, verified: Cache::new(REMEMBERED) }))
    }

    /// Runs for as long as the server does.
    pub async fn keep_keys_fresh(&self) {
        self.ring.keep_fresh().await;
    }

    /// The user, and how long the token has left. `hash` is the token's.
    pub async fn user(
        &'static self,
        token: &str,
        hash: Hash,
    ) -> Result<(UserId, Duration), JwtError> {
        if let Some(known) = self.verified.get(&hash)
            && get_current_timestamp() <= known.good_until
            && self.ring.keys().iter().any(|key| key.fingerprint == known.key)
        {
            return Ok(known.with_time_left());
        }
        let verified = self.verify(token).await?;
        self.verified.insert(hash, verified.clone());
        Ok(verified.with_time_left())
    }

    async fn verify(&'static self, token: &str) -> Result<Verified, JwtError> {
        let header = decode_header(token)
            .map_err(|_| JwtError::Refused("it is damaged or unsigned; send a signed one"))?;
        let outcome = self.check_with_known_keys(token, &header);
        let is_listed = |key: &Key| key.has_id(header.kid.as_deref());
        if !matches!(outcome, None | Some(Err(BAD_SIGNATURE)))
            || self.ring.keys().iter().any(is_listed)
        {
            return outcome.unwrap_or(Err(UNKNOWN_KEY)).map_err(JwtError::Refused);
        }
        let kid = header.kid.clone();
        // As a task of its own, the fetch is not wasted if this request is dropped.
        let fetch = tokio::spawn(self.ring.look_again(move |key| key.has_id(kid.as_deref())));
        let are_current = fetch.await.unwrap_or(false);
        match self.check_with_known_keys(token, &header) {
            None if !are_current => Err(JwtError::KeysUnavailable),
            outcome => outcome.unwrap_or(Err(UNKNOWN_KEY)).map_err(JwtError::Refused),
        }
    }

    /// None if no known key matches the token's header.
    fn check_with_known_keys(
        &self,
        token: &str,
        header: &Header,
    ) -> Option<Result<Verified, &'static str>> {
        let keys = self.ring.keys();
        let outcomes =
            keys.iter().filter(|key| key.is_named_by(header)).map(|key| self.check(token, key));
        outcomes.min_by_key(|outcome| matches!(outcome, Err(BAD_SIGNATURE)))
    }

    fn check(&self, token: &str, key: &Key) -> Result<Verified, &'static str> {
        #[derive(Deserialize)]
        struct Claims {
            sub: String,
            exp: f64,
        }

        let validation = Validation { algorithms: vec![key.algorithm], ..self.validation.clone() };
        let decoded = decode::<Claims>(token, &key.decoding, &validation);
        let Claims { sub, exp } = decoded.map_err(|error| cause(error.kind()))?.claims;
        let unfit = "its `sub` must have 1 to 128 characters, and not begin `guest:`";
        let user = UserId::new(&sub).ok().filter(|user| !user.is_guest()).ok_or(unfit)?;
        Ok(Verified { user, good_until: (exp as u64).saturating_add(SKEW), key: key.fingerprint })
    }
}

const UNKNOWN_KEY: &str = "it names a key that the provider does not list; sign in again";
const BAD_SIGNATURE: &str = "its signature is not the provider's; sign in again";

fn cause(error: &ErrorKind) -> &'static str {
    match error {
        ErrorKind::ExpiredSignature => "it has expired; get a fresh one from the provider",
        ErrorKind::ImmatureSignature => {
            "it is not valid yet; check the provider's and the server's clocks"
        }
        ErrorKind::InvalidIssuer => "its `iss` is not the server's --jwt-issuer",
        ErrorKind::InvalidAudience => "its `aud` does not have the server's --jwt-audience",
        ErrorKind::MissingRequiredClaim(_)
        | ErrorKind::InvalidClaimFormat(_)
        | ErrorKind::Json(_) => "it needs a proper `sub`, `exp`, `iss` and `aud`",
        _ => BAD_SIGNATURE,
    }
}
