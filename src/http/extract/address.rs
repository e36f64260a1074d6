//! Which client a request comes from.

use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use axum::{
    extract::FromRequestParts,
    http::{Extensions, HeaderMap, request::Parts},
};
use ipnet::Ipv6Net;

use crate::http::app::App;

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// The nearest hop that is not a trusted proxy. Those beyond it could be forged.
pub struct ClientAddress(pub IpAddr);

impl FromRequestParts<App> for ClientAddress {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        Ok(Self(client_address(&parts.extensions, &parts.headers, app)))
    }
}

fn client_address(extensions: &Extensions, headers: &HeaderMap, app: App) -> IpAddr {
    let forwarded = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops =
        forwarded.flat_map(|value| value.as_bytes().rsplit(|&byte| byte == b',')).map(|hop| {
            let hop = str::from_utf8(hop).ok()?.trim();
            hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok()
        });
    let mut client =
        extensions.get().map_or(Ipv4Addr::UNSPECIFIED.into(), |Peer(peer)| peer.to_canonical());
    while app.settings.trusted_proxy.iter().any(|proxy| proxy.contains(&client))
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
