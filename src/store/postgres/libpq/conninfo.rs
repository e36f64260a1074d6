//! A URL and its environment, read as libpq reads them.

use std::{collections::BTreeMap, env};

use percent_encoding::percent_decode_str;

use crate::store::StoreError;

/// Each parameter that a variable can stand in for.
const VARIABLES: &[(&str, &str)] = &[
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("passfile", "PGPASSFILE"),
    ("service", "PGSERVICE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("gssencmode", "PGGSSENCMODE"),
    ("sslmode", "PGSSLMODE"),
    ("requiressl", "PGREQUIRESSL"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
];

/// The parameters that nothing has taken yet.
pub struct Conninfo(BTreeMap<String, String>);

impl Conninfo {
    /// `postgres://[user[:password]@][host[:port][,…]][/dbname][?name=value[&…]]`
    pub fn read(url: &str) -> Result<Self, StoreError> {
        let rest = url
            .split_once("://")
            .ok_or_else(|| StoreError("a PostgreSQL URL begins with postgres://".into()))?
            .1;
        // An `@` may also be in the query, as in `?user=me@server`.
        let is_login =
            |login: &str| !login.split_once('/').is_some_and(|(_, path)| path.contains('?'));
        let (login, rest) =
            rest.split_once('@').filter(|(login, _)| is_login(login)).unwrap_or(("", rest));
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (addresses, dbname) = rest.split_once('/').unwrap_or((rest, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(host_and_port).unzip();
        let (hosts, ports) = (hosts.join(","), ports.join(","));

        let mut parameters = BTreeMap::new();
        for (name, value) in [
            ("user", user),
            ("password", password),
            ("host", &hosts),
            ("port", &ports),
            ("dbname", dbname),
        ] {
            if !value.trim_matches(',').is_empty() || (name == "password" && !value.is_empty()) {
                parameters.insert(name.into(), decode(value)?);
            }
        }
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').ok_or_else(|| {
                StoreError("each parameter of the URL is written name=value".into())
            })?;
            // Older ways to name a mode.
            let (name, value) = match pair {
                "ssl=true" | "requiressl=1" => ("sslmode", "require"),
                "requiressl=0" => ("sslmode", "prefer"),
                _ => (name, value),
            };
            parameters.insert(decode(name)?, decode(value)?);
        }
        for (name, variable) in VARIABLES {
            if let Ok(value) = env::var(variable) {
                parameters.entry((*name).into()).or_insert(value);
            }
        }
        // An empty value means the default, but must not quietly cancel PGSSLMODE.
        parameters.retain(|name, value| !value.is_empty() || name == "sslmode");
        Ok(Self(parameters))
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// Takes a parameter whose value must be one of `words`, and gives what that word maps to.
    pub fn take_word<T: Copy>(
        &mut self,
        name: &str,
        words: &[(&str, T)],
    ) -> Result<Option<T>, StoreError> {
        let Some(value) = self.take(name) else { return Ok(None) };
        let meaning = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&value))
            .map(|&(_, meaning)| Some(meaning));
        let words = Vec::from_iter(words.iter().map(|(word, _)| *word)).join(", ");
        meaning.ok_or_else(|| {
            StoreError(format!(
                "{} is not supported; remove it, or use one of {words}",
                spelled(name, &format!("={value}"))
            ))
        })
    }

    pub fn take_number(&mut self, name: &str) -> Result<Option<u32>, StoreError> {
        let number = |value: String| {
            value
                .trim()
                .parse::<i32>()
                .map_err(|_| StoreError(format!("{} must be a whole number", spelled(name, ""))))
        };
        Ok(self.take(name).map(number).transpose()?.map(|number| number.max(0).cast_unsigned()))
    }

    /// Fails if a parameter is left, since it may ask for a check that would not be made.
    pub fn finish(self) -> Result<(), StoreError> {
        self.0.keys().next().map_or(Ok(()), |name| {
            Err(StoreError(format!("{} is not supported; remove it", spelled(name, ""))))
        })
    }
}

/// Names a parameter in a message, with the variable that may have set it.
fn spelled(name: &str, value: &str) -> String {
    match VARIABLES
        .iter()
        .find(|(known, variable)| *known == name && env::var_os(variable).is_some())
    {
        Some((_, variable)) => format!("`{name}{value}` (in the URL or {variable})"),
        None => format!("`{name}{value}` in the URL"),
    }
}

fn host_and_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((host, port)) => (host, port.trim_start_matches(':')),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

fn decode(text: &str) -> Result<String, StoreError> {
    let decoded = percent_decode_str(text).decode_utf8();
    decoded
        .map(String::from)
        .map_err(|_| StoreError("the URL has a faulty % escape; write a % itself as %25".into()))
}
