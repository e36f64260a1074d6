//! The keys that check signatures. The algorithm is always the key's own, and never taken from a token.

use jsonwebtoken::{
    Algorithm, DecodingKey, Header,
    jwk::{AlgorithmParameters, EllipticCurve, Jwk},
};
use serde::Deserialize;
use serde_json::Value;

use crate::session::Hash;

/// RFC 7518 asks for a secret as long as the hash.
const MIN_SECRET: usize = 32;

pub struct Key {
    id: Option<String>,
    /// The same for the same key in a later set.
    pub fingerprint: Hash,
    pub algorithm: Algorithm,
    pub decoding: DecodingKey,
}

impl Key {
    pub fn shared(secret: &str) -> Result<Self, &'static str> {
        let too_short =
            "--jwt-secret needs at least 32 bytes; set a longer secret at the provider and here";
        let decoding =
            DecodingKey::from_secret(secret.as_bytes()).ok().filter(|_| secret.len() >= MIN_SECRET);
        Ok(Self {
            id: None,
            fingerprint: Hash::of(secret),
            algorithm: Algorithm::HS256,
            decoding: decoding.ok_or(too_short)?,
        })
    }

    /// The usable keys of a JWKS. A set may hold others too, as Keycloak's has one for encryption.
    pub fn read_set(bytes: &[u8]) -> Result<Vec<Self>, String> {
        #[derive(Deserialize)]
        struct Set {
            keys: Vec<Value>,
        }

        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let set: Set = serde_json::from_str(&text)
            .map_err(|_| "it is not a JWKS, which is a JSON object with a list of `keys`")?;
        let for_signatures =
            set.keys.iter().filter(|entry| entry.get("use").is_none_or(|it| it == "sig"));
        let read = |entry: &Value| {
            let key = Self::public(entry);
            if key.is_none() {
                let [kid, kty, crv, alg] =
                    ["kid", "kty", "crv", "alg"].map(|field| entry[field].to_string());
                tracing::warn!(
                    kid,
                    kty,
                    crv,
                    alg,
                    "a key at --jwt-keys is of a kind that cannot be used, so its tokens are refused"
                );
            }
            key
        };
        Ok(for_signatures.filter_map(read).collect())
    }

    fn public(entry: &Value) -> Option<Self> {
        use Algorithm::*;
        let jwk = Jwk::deserialize(entry).ok()?;
        // The first algorithm is the default, for a key with no `alg`.
        let algorithms: &[_] = match &jwk.algorithm {
            AlgorithmParameters::RSA(_) => &[RS256, RS384, RS512, PS256, PS384, PS512],
            AlgorithmParameters::EllipticCurve(key) if key.curve == EllipticCurve::P256 => &[ES256],
            AlgorithmParameters::EllipticCurve(key) if key.curve == EllipticCurve::P384 => &[ES384],
            AlgorithmParameters::OctetKeyPair(key) if key.curve == EllipticCurve::Ed25519 => {
                &[EdDSA]
            }
            _ => return None,
        };
        let stated = entry["alg"].as_str().map_or(Ok(algorithms[0]), str::parse);
        let algorithm = stated.ok().filter(|stated| algorithms.contains(stated))?;
        let decoding = DecodingKey::from_jwk(&jwk).ok()?;
        Some(Self {
            id: jwk.common.key_id,
            fingerprint: Hash::of(entry.to_string()),
            algorithm,
            decoding,
        })
    }

    pub fn has_id(&self, id: Option<&str>) -> bool {
        id.is_some() && self.id.as_deref() == id
    }

    /// Whether this key matches a token's header.
    pub fn is_named_by(&self, header: &Header) -> bool {
        self.id.is_none() || header.kid.is_none() || self.id == header.kid
    }
}
