//! TLS as libpq sets it up, or stricter.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ClientConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{conninfo::Conninfo, verifier::Verifier};
use crate::{outbound, store::StoreError};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: [(&str, Mode); 6] = [
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

/// The driver's modes, in the order that they are tried, and the connector.
pub fn configure(info: &mut Conninfo) -> Result<(Vec<SslMode>, MakeRustlsConnect), StoreError> {
    let required = info.take_word("requiressl", &[("0", Mode::Prefer), ("1", Mode::Require)])?;
    let mode = info.take_word("sslmode", &MODES)?.or(required);
    let root = file(info, "sslrootcert", "root.crt");
    let (mode, root) = match (mode, root) {
        (Some(Mode::Disable), Some(root)) if root.as_os_str() == "system" => {
            return Err(StoreError("sslrootcert=system asks for a check that sslmode=disable leaves out; remove one of them".into()));
        }
        (_, Some(root)) if root.as_os_str() == "system" => (Mode::VerifyFull, None),
        (Some(Mode::Disable), _) => (Mode::Disable, None),
        (mode, root) => (mode.unwrap_or(Mode::Prefer), root),
    };
    if root.is_some() && file(info, "sslcrl", "root.crl").is_some() {
        return Err(StoreError("a revocation list is not supported; remove `sslcrl`, PGSSLCRL or ~/.postgresql/root.crl".into()));
    }
    // Nothing older than TLS 1.2 is ever used.
    info.take_word("ssl_min_protocol_version", &[("TLSv1", ()), ("TLSv1.1", ()), ("TLSv1.2", ())])?;

    let modes = match mode {
        Mode::Disable => vec![SslMode::Disable],
        Mode::Allow => vec![SslMode::Disable, SslMode::Require],
        // A certificate that fails a check must not lead to a connection in the clear.
        Mode::Prefer if root.is_some() => vec![SslMode::Prefer],
        Mode::Prefer => vec![SslMode::Prefer, SslMode::Disable],
        _ => vec![SslMode::Require],
    };
    let builder = outbound::tls().map_err(StoreError::of)?;
    let provider = Arc::clone(builder.crypto_provider());
    let algorithms = provider.signature_verification_algorithms;
    let verifier = match root {
        Some(root) => Verifier::trusting(
            certificates("sslrootcert", &root)?,
            mode == Mode::VerifyFull,
            algorithms,
        ),
        // Anyone can get a certificate from a public authority, so the name is always checked.
        None if mode >= Mode::VerifyCa => {
            Verifier::trusting(rustls_native_certs::load_native_certs().certs, true, algorithms)
        }
        None => Verifier::accepting_any(algorithms),
    };
    let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));

    let is_sent =
        info.take_word("sslcertmode", &[("disable", false), ("allow", true)])? != Some(false);
    let (chain, key) =
        (file(info, "sslcert", "postgresql.crt"), file(info, "sslkey", "postgresql.key"));
    let mut config: ClientConfig = match chain.filter(|_| is_sent && mode != Mode::Disable) {
        None => builder.with_no_client_auth(),
        Some(chain) => {
            let key = key.and_then(|key| PrivateKeyDer::from_pem_file(key).ok());
            let key = key.ok_or_else(|| {
                StoreError("sslcert needs sslkey, a readable PEM file that is not encrypted".into())
            })?;
            let key = provider.key_provider.load_private_key(key).map_err(StoreError::of)?;
            let identity = CertifiedKey::new(certificates("sslcert", &chain)?, key);
            builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity)))
        }
    };
    config.alpn_protocols = vec![b"postgresql".into()];
    Ok((modes, MakeRustlsConnect::new(config)))
}

/// The file that a parameter names, or else libpq's default if it exists.
fn file(info: &mut Conninfo, name: &str, default: &str) -> Option<PathBuf> {
    let default =
        || Some(env::home_dir()?.join(".postgresql").join(default)).filter(|file| file.exists());
    info.take(name).map(PathBuf::from).or_else(default)
}

fn certificates(name: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>, StoreError> {
    CertificateDer::pem_file_iter(file)
        .and_then(Iterator::collect)
        .map_err(|error| StoreError(format!("cannot read {name} {}: {error}", file.display())))
}
