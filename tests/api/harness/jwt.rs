//! Signs tokens as a provider would.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use rand::{SeedableRng, rngs::StdRng};
use ring::{
    hmac,
    rand::SystemRandom,
    rsa::PublicKeyComponents,
    signature::{
        ECDSA_P256_SHA256_FIXED_SIGNING as P256, ECDSA_P384_SHA384_FIXED_SIGNING as P384,
        EcdsaKeyPair, Ed25519KeyPair, KeyPair, RSA_PKCS1_SHA256, RsaEncoding, RsaKeyPair,
    },
};
use rsa::{PrivateKey, pkcs8::EncodePrivateKey};
use serde_json::{Value, json};

use super::{Client, now};

const SECRET: &str = "a-shared-secret-of-32-bytes-or-so";
pub const SECRET_FLAGS: [&str; 6] =
    ["--jwt-secret", SECRET, "--jwt-issuer", "us", "--jwt-audience", "app"];

/// A client signed in to a server that has [`SECRET_FLAGS`].
pub fn signed_in(server: &Client, user: &str) -> Client {
    server.bearer(&jwt(user, 3600))
}

/// A token for such a server, which expires in this many seconds.
pub fn jwt(user: &str, seconds: i64) -> String {
    let claims = json!({"sub": user, "iss": "us", "aud": "app", "exp": now() / 1000 + seconds});
    Signer::Hmac(SECRET.into()).sign(Some("any"), &claims)
}

static RSA: LazyLock<RsaKeyPair> = LazyLock::new(|| {
    let key = PrivateKey::new(&mut StdRng::seed_from_u64(1), 2048).unwrap();
    RsaKeyPair::from_pkcs8(key.to_pkcs8_der().unwrap().as_bytes()).unwrap()
});

pub enum Signer {
    /// Always the same key, since one is slow to make.
    Rsa,
    /// That key too, with a scheme and its name.
    RsaBy(&'static dyn RsaEncoding, &'static str),
    Ec(EcdsaKeyPair),
    Ec384(EcdsaKeyPair),
    Ed(Ed25519KeyPair),
    Hmac(Vec<u8>),
    None,
}

impl Signer {
    pub fn ec() -> Self {
        let random = SystemRandom::new();
        let document = EcdsaKeyPair::generate_pkcs8(&P256, &random).unwrap();
        Self::Ec(EcdsaKeyPair::from_pkcs8(&P256, document.as_ref(), &random).unwrap())
    }

    pub fn ec384() -> Self {
        let random = SystemRandom::new();
        let document = EcdsaKeyPair::generate_pkcs8(&P384, &random).unwrap();
        Self::Ec384(EcdsaKeyPair::from_pkcs8(&P384, document.as_ref(), &random).unwrap())
    }

    pub fn ed() -> Self {
        Self::Ed(Ed25519KeyPair::from_seed_unchecked(&rand::random::<[u8; 32]>()).unwrap())
    }

    pub fn public_key(&self) -> Vec<u8> {
        match self {
            Self::Rsa | Self::RsaBy(..) => RSA.public().as_ref().into(),
            Self::Ec(pair) | Self::Ec384(pair) => pair.public_key().as_ref().into(),
            Self::Ed(pair) => pair.public_key().as_ref().into(),
            Self::Hmac(_) | Self::None => panic!("it has no public key"),
        }
    }

    /// Its public key, with more fields.
    pub fn jwk(&self, mut more: Value) -> Value {
        let key = self.public_key();
        let fields = match self {
            Self::Ec(_) | Self::Ec384(_) => {
                let (x, y) = key[1..].split_at(key.len() / 2);
                json!({"kty": "EC", "crv": format!("P-{}", 8 * x.len()), "x": BASE64.encode(x), "y": BASE64.encode(y)})
            }
            Self::Ed(_) => json!({"kty": "OKP", "crv": "Ed25519", "x": BASE64.encode(key)}),
            _ => {
                let PublicKeyComponents::<Vec<u8>> { n, e } = RSA.public().into();
                json!({"kty": "RSA", "n": BASE64.encode(n), "e": BASE64.encode(e)})
            }
        };
        more.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        more
    }

    pub fn sign(&self, kid: Option<&str>, claims: &Value) -> String {
        let algorithm = match self {
            Self::Rsa => "RS256",
            Self::RsaBy(_, name) => name,
            Self::Ec(_) => "ES256",
            Self::Ec384(_) => "ES384",
            Self::Ed(_) => "EdDSA",
            Self::Hmac(_) => "HS256",
            Self::None => "none",
        };
        let mut header = json!({"alg": algorithm, "typ": "JWT"});
        kid.into_iter().for_each(|kid| header["kid"] = kid.into());
        let message = [&header, claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let (bytes, random) = (message.as_bytes(), SystemRandom::new());
        let signature = match self {
            Self::Rsa | Self::RsaBy(..) => {
                let padding =
                    if let &Self::RsaBy(scheme, _) = self { scheme } else { &RSA_PKCS1_SHA256 };
                let mut signature = vec![0; RSA.public().modulus_len()];
                RSA.sign(padding, &random, bytes, &mut signature).unwrap();
                signature
            }
            Self::Ec(pair) | Self::Ec384(pair) => {
                pair.sign(&random, bytes).unwrap().as_ref().into()
            }
            Self::Ed(pair) => pair.sign(bytes).as_ref().into(),
            Self::Hmac(secret) => {
                hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret), bytes).as_ref().into()
            }
            Self::None => Vec::new(),
        };
        format!("{message}.{}", BASE64.encode(signature))
    }
}
