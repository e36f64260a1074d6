//! TLS as libpq reads it from a URL. The driver knows neither the `verify-` modes nor `sslrootcert`.

use std::sync::Arc;

use rustls::{
    DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::{outbound, store::StoreError};

/// The URL as the driver takes it, and the connector that it asks for.
pub fn configure(url: &str) -> Result<(String, MakeRustlsConnect), StoreError> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut kept, mut verifies, mut root_file) = (Vec::new(), false, None);
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        match form_urlencoded::parse(pair.as_bytes()).next() {
            Some((name, value)) if name == "sslrootcert" => root_file = Some(value),
            _ if matches!(pair, "sslmode=verify-ca" | "sslmode=verify-full") => {
                verifies = true;
                kept.push("sslmode=require");
            }
            _ => kept.push(pair),
        }
    }

    let builder = outbound::tls().map_err(StoreError::of)?;
    let builder = if verifies || root_file.is_some() {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(match root_file.as_deref() {
            None | Some("system") => rustls_native_certs::load_native_certs().certs,
            Some(file) => CertificateDer::pem_file_iter(file)
                .and_then(Iterator::collect)
                .map_err(|error| StoreError(format!("cannot read sslrootcert {file}: {error}")))?,
        });
        builder.with_root_certificates(roots)
    } else {
        let verifier = AnyCertificate(builder.crypto_provider().signature_verification_algorithms);
        builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier))
    };
    Ok((
        format!("{base}?{}", kept.join("&")),
        MakeRustlsConnect::new(builder.with_no_client_auth()),
    ))
}

/// Encrypts without checking who the server is, which is what `prefer` and `require` mean.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
