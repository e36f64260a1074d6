//! The servers that a URL names, and connecting to the first that answers.

use std::{
    env,
    error::Error as _,
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use rand::seq::SliceRandom;
use tokio::time::timeout;
use tokio_postgres::{
    Client, Config, Error, Socket,
    config::{ChannelBinding, SslMode, SslNegotiation, TargetSessionAttrs},
    tls::MakeTlsConnect,
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{conninfo::Conninfo, passfile, tls};
use crate::store::StoreError;

/// How long each address of a host has to accept a connection. The host has twice that for the whole login.
const TURN: Duration = Duration::from_secs(2);
const LONGEST_PATIENCE: Duration = Duration::from_mins(5);

pub type Connection =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

pub struct Servers {
    /// For each, the ways to connect to it in the order that they are tried.
    all: Vec<Vec<Config>>,
    /// The one to try first.
    current: AtomicUsize,
    patience: Duration,
    /// Until the first connection, unless `connect_timeout` sets a limit.
    waits_for_ever: AtomicBool,
    pub tls: MakeRustlsConnect,
}

impl Servers {
    pub fn named_by(url: &str) -> Result<Self, StoreError> {
        let mut info = Conninfo::read(url)?;
        let (modes, tls) = tls::configure(&mut info)?;
        let addresses = addresses(&mut info)?;
        let config = shared_config(&mut info, addresses.len())?;
        let connect_timeout = info.take_number("connect_timeout")?.filter(|&seconds| seconds > 0);
        let turn = match connect_timeout {
            Some(seconds) => Duration::from_secs(seconds.into()),
            // A request must have time left for the next host.
            _ if addresses.len() > 1 => TURN / 2,
            _ => TURN,
        };
        if config.get_ssl_negotiation() == SslNegotiation::Direct && modes != [SslMode::Require] {
            return Err(StoreError(
                "sslnegotiation=direct needs sslmode=require or stricter; add that, or remove it"
                    .into(),
            ));
        }
        let passfile = info
            .take("passfile")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".pgpass")));
        let mut all = Vec::from_iter(
            addresses.iter().map(|address| address.configs(&config, &modes, passfile.as_deref())),
        );
        if info.take_word("load_balance_hosts", &[("disable", false), ("random", true)])?
            == Some(true)
        {
            all.shuffle(&mut rand::rng());
        }
        info.finish()?;
        Ok(Self {
            all,
            current: 0.into(),
            patience: 2 * turn,
            waits_for_ever: connect_timeout.is_none().into(),
            tls,
        })
    }

    /// The first connection is waited for as libpq would: a database that scales to zero takes a
    /// while to wake. Later ones have requests waiting.
    pub async fn connect(&self) -> Result<(Client, Connection), StoreError> {
        let mut patience = self.patience;
        loop {
            match self.connect_within(patience).await {
                Err(Failure { is_silence: true, .. }) if self.waits_for_ever.load(Relaxed) => {
                    tracing::warn!(
                        "the database has not answered yet; set connect_timeout to give up on it"
                    );
                    patience = (2 * patience).min(LONGEST_PATIENCE);
                }
                outcome => {
                    self.waits_for_ever.store(false, Relaxed);
                    return outcome.map_err(|failure| failure.error);
                }
            }
        }
    }

    async fn connect_within(&self, patience: Duration) -> Result<(Client, Connection), Failure> {
        let first = self.current.load(Relaxed);
        let (mut error, mut is_silence) = (StoreError::timed_out(), false);
        for index in (0..self.all.len()).map(|step| (first + step) % self.all.len()) {
            match timeout(patience, self.connect_to(&self.all[index], patience / 2)).await {
                Ok(Ok(connected)) => {
                    self.current.store(index, Relaxed);
                    return Ok(connected);
                }
                Ok(Err(Some(failure))) => error = StoreError::of(failure),
                Ok(Err(None)) | Err(_) => is_silence = true,
            }
        }
        Err(Failure { error, is_silence })
    }

    /// Fails with `None` if no address accepted within `turn`.
    async fn connect_to(
        &self,
        ways: &[Config],
        turn: Duration,
    ) -> Result<(Client, Connection), Option<Error>> {
        let mut first_error = None;
        for config in ways {
            match config.clone().connect_timeout(turn).connect(self.tls.clone()).await {
                Ok(connected) => return Ok(connected),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        let kind = |error: &Error| Some(error.source()?.downcast_ref::<io::Error>()?.kind());
        Err(first_error.filter(|error| kind(error) != Some(io::ErrorKind::TimedOut)))
    }
}

struct Failure {
    error: StoreError,
    /// Whether some server was only too slow.
    is_silence: bool,
}

struct Address {
    host: String,
    ip: Option<std::net::IpAddr>,
    port: u16,
}

fn addresses(info: &mut Conninfo) -> Result<Vec<Address>, StoreError> {
    let lists = ["host", "hostaddr", "port"].map(|name| info.take(name).unwrap_or_default());
    let [hosts, ips, ports] = lists.each_ref().map(|list| Vec::from_iter(list.split(',')));
    let faulty = |what| {
        StoreError(format!(
            "the URL has a faulty {what}; percent-encode any `@`, `/` or `:` in its password"
        ))
    };
    let address = |index: usize| {
        let [host, ip] =
            [&hosts, &ips].map(|list| list.get(index).copied().filter(|text| !text.is_empty()));
        let port = *ports
            .get(if ports.len() == 1 { 0 } else { index })
            .ok_or_else(|| faulty("list of ports"))?;
        let sockets =
            ["/var/run/postgresql", "/tmp"].into_iter().find(|folder| Path::new(folder).exists());
        Ok(Address {
            host: host.or(ip).or(sockets).unwrap_or("localhost").into(),
            ip: ip.map(str::parse).transpose().map_err(|_| faulty("hostaddr"))?,
            port: if port.is_empty() { 5432 } else { port.parse().map_err(|_| faulty("port"))? },
        })
    };
    (0..hosts.len().max(ips.len())).map(address).collect()
}

impl Address {
    fn configs(&self, shared: &Config, modes: &[SslMode], passfile: Option<&Path>) -> Vec<Config> {
        let mut config = shared.clone();
        config.host(&self.host).port(self.port);
        self.ip.map(|ip| config.hostaddr(ip));
        let is_socket = self.host.starts_with('/') && self.ip.is_none();
        let (user, port) = (shared.get_user().unwrap_or_default(), self.port.to_string());
        let wanted = [
            if is_socket { "localhost" } else { &self.host },
            &port,
            shared.get_dbname().unwrap_or(user),
            user,
        ];
        if let Some(password) = passfile
            .filter(|_| shared.get_password().is_none())
            .and_then(|file| passfile::password(file, wanted))
        {
            config.password(password);
        }
        // libpq uses no TLS on a Unix socket, whatever the mode.
        let modes = if is_socket { &[SslMode::Disable] } else { modes };
        modes.iter().map(|&mode| config.ssl_mode(mode).clone()).collect()
    }
}

fn shared_config(info: &mut Conninfo, servers: usize) -> Result<Config, StoreError> {
    let mut config = Config::new();
    info.take("user").or_else(|| whoami::username().ok()).map(|user| config.user(user));
    info.take("password").map(|password| config.password(password));
    info.take("dbname").map(|name| config.dbname(name));
    info.take("options").map(|options| config.options(options));
    let fallback = info.take("fallback_application_name");
    config.application_name(info.take("application_name").or(fallback).unwrap_or("inarow".into()));

    // A standby is of no use here, so among several servers it is passed over.
    let kinds = [("any", servers > 1), ("read-write", true), ("primary", true)];
    if info.take_word("target_session_attrs", &kinds)?.unwrap_or(servers > 1) {
        config.target_session_attrs(TargetSessionAttrs::ReadWrite);
    }
    let bindings = [
        ("disable", ChannelBinding::Disable),
        ("prefer", ChannelBinding::Prefer),
        ("require", ChannelBinding::Require),
    ];
    info.take_word("channel_binding", &bindings)?.map(|binding| config.channel_binding(binding));
    let negotiations = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
    info.take_word("sslnegotiation", &negotiations)?.map(|way| config.ssl_negotiation(way));
    info.take_word("gssencmode", &[("disable", ()), ("prefer", ())])?;

    info.take_number("keepalives")?.map(|on| config.keepalives(on != 0));
    // Zero means the system's default.
    let mut positive =
        |name| info.take_number(name).map(|number| number.filter(|&number| number > 0));
    positive("keepalives_idle")?
        .map(|seconds| config.keepalives_idle(Duration::from_secs(seconds.into())));
    positive("keepalives_interval")?
        .map(|seconds| config.keepalives_interval(Duration::from_secs(seconds.into())));
    positive("keepalives_count")?
        .or(positive("keepalives_retries")?)
        .map(|count| config.keepalives_retries(count));
    positive("tcp_user_timeout")?
        .map(|millis| config.tcp_user_timeout(Duration::from_millis(millis.into())));
    // These change nothing that inarow sends or reads.
    for name in
        ["client_encoding", "sslcompression", "sslsni", "krbsrvname", "gsslib", "gssdelegation"]
    {
        info.take(name);
    }
    Ok(config)
}
