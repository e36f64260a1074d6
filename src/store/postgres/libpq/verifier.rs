//! Checks a PostgreSQL server's certificate as far as `sslmode` asks.

use rustls::{
    CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key},
    pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime},
    server::ParsedCertificate,
};
use webpki::RawPublicKeyEntity;
use x509_cert::{
    Certificate,
    der::{Decode, Encode},
};

#[derive(Debug)]
pub struct Verifier {
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
struct Trust {
    certificates: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    checks_name: bool,
}

impl Verifier {
    /// Encrypts without checking who the server is, which is what `prefer` and `require` mean.
    pub fn accepting_any(algorithms: WebPkiSupportedAlgorithms) -> Self {
        Self { trust: None, algorithms }
    }

    pub fn trusting(
        certificates: Vec<CertificateDer<'static>>,
        checks_name: bool,
        algorithms: WebPkiSupportedAlgorithms,
    ) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        Self { trust: Some(Trust { certificates, roots, checks_name }), algorithms }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let parsed = || {
            let remedy = "the server's certificate is too old a kind to check; have it issued as X.509 version 3";
            ParsedCertificate::try_from(certificate).map_err(|_| Error::General(remedy.into()))
        };
        // A self-signed certificate is its own root. rustls would refuse it as a CA certificate.
        if trust.certificates.contains(certificate) {
            let validity = decode(certificate)?.tbs_certificate.validity;
            let [from, until] = [validity.not_before, validity.not_after]
                .map(|time| time.to_unix_duration().as_secs());
            (from..=until)
                .contains(&now.as_secs())
                .then_some(())
                .ok_or(CertificateError::Expired)?;
        } else {
            verify_server_cert_signed_by_trust_anchor(
                &parsed()?,
                &trust.roots,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if trust.checks_name {
            verify_server_name(&parsed()?, name).map_err(|error| {
                Error::General(format!("{error}; connect by one of its subjectAltNames, or use sslmode=verify-ca with sslrootcert"))
            })?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        let key = RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = schemes.flat_map(|(_, algorithms)| *algorithms);
        let is_valid = algorithms
            .any(|&algorithm| key.verify_signature(algorithm, message, signed.signature()).is_ok());
        Ok(is_valid
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature)?)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(
            message,
            &public_key(certificate)?,
            signed,
            &self.algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// Read with another parser than rustls's own, which refuses X.509 version 1.
fn decode(certificate: &CertificateDer) -> Result<Certificate, CertificateError> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)
}

fn public_key(
    certificate: &CertificateDer,
) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
    let key = decode(certificate)?.tbs_certificate.subject_public_key_info.to_der();
    key.map(Into::into).map_err(|_| CertificateError::BadEncoding)
}
