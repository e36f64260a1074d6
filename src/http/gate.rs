//! Who may ask: the rate limit and the API key.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use axum::{extract::Request, http::Method};
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::{IpNet, Ipv6Net};
use sha2::{Digest, Sha256, digest::Output};

use super::{
    Settings,
    problem::{Code, Problem},
};

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub struct Gate {
    limiter: Option<DefaultKeyedRateLimiter<IpAddr>>,
    trusted_proxies: Vec<IpNet>,
    /// Hashes are compared, so that timing tells nothing about the key.
    api_key: Option<Output<Sha256>>,
}

impl Gate {
    pub fn new(settings: &Settings) -> Self {
        let rate = settings.rate_limit.and_then(|rate| rate.0);
        Self {
            limiter: rate.map(|rate| DefaultKeyedRateLimiter::keyed(Quota::per_second(rate))),
            trusted_proxies: settings.trusted_proxy.clone(),
            api_key: settings.api_key.as_ref().map(Sha256::digest),
        }
    }

    /// Whether [`Self::admit`] needs the [`Peer`] among a request's extensions.
    pub fn needs_peer(&self) -> bool {
        self.limiter.is_some()
    }

    pub fn admit(&self, request: &Request) -> Result<(), Problem> {
        let path = request.uri().path();
        if let Some(limiter) = &self.limiter
            && is_rate_limited(path)
            && let Some(&Peer(peer)) = request.extensions().get()
            && limiter.check_key(&self.client(peer, request)).is_err()
        {
            return Err(Problem::new(
                Code::RateLimited,
                "too many requests from this address; slow down",
            ));
        }
        if let Some(key) = &self.api_key
            && needs_api_key(request.method(), path)
            && request.headers().get("x-api-key").is_none_or(|sent| Sha256::digest(sent) != *key)
        {
            return Err(Problem::new(
                Code::Unauthorized,
                "this route needs the server's key in the X-API-Key header",
            ));
        }
        Ok(())
    }

    /// The nearest address that is no trusted proxy. Anything further could be made up.
    fn client(&self, peer: IpAddr, request: &Request) -> IpAddr {
        let headers = request.headers().get_all("x-forwarded-for").iter().rev();
        let mut hops =
            headers.flat_map(|value| value.as_bytes().rsplit(|&byte| byte == b',')).map(|hop| {
                let hop = str::from_utf8(hop).ok()?.trim();
                hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok()
            });
        let mut client = peer.to_canonical();
        while self.trusted_proxies.iter().any(|proxy| proxy.contains(&client))
            && let Some(hop) = hops.next().flatten()
        {
            client = hop.to_canonical();
        }
        match client {
            // One IPv6 subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).network().into(),
            IpAddr::V4(_) => client,
        }
    }

    pub async fn forget_idle_clients_forever(&self) {
        while let Some(limiter) = &self.limiter {
            tokio::time::sleep(Duration::from_secs(10)).await;
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

pub fn needs_api_key(method: &Method, path: &str) -> bool {
    path == "/metrics" || (method == Method::POST && !path.starts_with("/games/"))
}

/// Probes are exempt, so that a busy server is not taken for a dead one.
pub fn is_rate_limited(path: &str) -> bool {
    !matches!(path, "/health" | "/ready")
}
