//! Has jsonwebtoken check signatures with ring, which TLS needs anyway.

use jsonwebtoken::{
    Algorithm, DecodingKey, DecodingKeyKind,
    crypto::{CryptoProvider, JwtVerifier, KeyUtils},
    errors::ErrorKind,
    signature::{Error, Verifier},
};
use ring::{
    error::Unspecified,
    hmac,
    signature::{
        self as schemes, RsaPublicKeyComponents, UnparsedPublicKey, VerificationAlgorithm,
    },
};

pub static RING: CryptoProvider = CryptoProvider {
    signer_factory: |_, _| Err(ErrorKind::UnsupportedAlgorithm.into()),
    verifier_factory: |&algorithm, key| Ok(Box::new(RingVerifier { algorithm, key: key.clone() })),
    key_utils: KeyUtils::new_unimplemented(),
};

struct RingVerifier {
    algorithm: Algorithm,
    key: DecodingKey,
}

impl JwtVerifier for RingVerifier {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl Verifier<Vec<u8>> for RingVerifier {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), Error> {
        self.check(message, signature).map_err(|_| Error::new())
    }
}

impl RingVerifier {
    fn check(&self, message: &[u8], signature: &[u8]) -> Result<(), Unspecified> {
        use Algorithm::*;
        let bytes = || self.key.try_get_as_bytes().map_err(|_| Unspecified);
        let curve = |scheme: &'static dyn VerificationAlgorithm| {
            UnparsedPublicKey::new(scheme, bytes()?).verify(message, signature)
        };
        let rsa = |scheme| match self.key.kind() {
            DecodingKeyKind::RsaModulusExponent { n, e } => {
                let [n, e] = [n, e].map(|number| without_leading_zeros(number));
                RsaPublicKeyComponents { n, e }.verify(scheme, message, signature)
            }
            DecodingKeyKind::SecretOrDer(_) => Err(Unspecified),
        };
        match self.algorithm {
            HS256 => hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, bytes()?), message, signature),
            // How long a key is, is the provider's choice.
            RS256 => rsa(&schemes::RSA_PKCS1_1024_8192_SHA256_FOR_LEGACY_USE_ONLY),
            RS512 => rsa(&schemes::RSA_PKCS1_1024_8192_SHA512_FOR_LEGACY_USE_ONLY),
            RS384 => rsa(&schemes::RSA_PKCS1_2048_8192_SHA384),
            PS256 => rsa(&schemes::RSA_PSS_2048_8192_SHA256),
            PS384 => rsa(&schemes::RSA_PSS_2048_8192_SHA384),
            PS512 => rsa(&schemes::RSA_PSS_2048_8192_SHA512),
            ES256 => curve(&schemes::ECDSA_P256_SHA256_FIXED),
            ES384 => curve(&schemes::ECDSA_P384_SHA384_FIXED),
            EdDSA => curve(&schemes::ED25519),
            _ => Err(Unspecified),
        }
    }
}

/// Some providers publish a modulus with a zero byte for its sign, which ring refuses.
fn without_leading_zeros(number: &[u8]) -> &[u8] {
    &number[number.iter().take_while(|&&byte| byte == 0).count()..]
}
