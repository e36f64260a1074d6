//! URLs and environments, with psql as the control.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use super::cluster::Cluster;
use crate::harness::inarow;

/// Makes an authority, a stranger, and certificates for the server and for the role `app`.
const CERTIFICATES: &str = r#"
    new() { name=$1 subject=$2; shift 2; openssl req -newkey rsa:2048 -nodes -keyout $name.key -subj /CN=$subject "$@"; }
    new ca authority -x509 -out ca.crt
    new stranger stranger -x509 -out stranger.crt
    new own localhost -x509 -addext subjectAltName=DNS:localhost -out own.crt
    sign() { openssl x509 -req -CA ca.crt -CAkey ca.key -days 2 "$@"; }
    echo subjectAltName=DNS:localhost >names
    new signed localhost | sign -extfile names -out signed.crt
    new app app | sign -out app.crt
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Clear,
    Encrypted,
    Refused,
}
use Outcome::*;

struct Bench {
    cluster: Cluster,
    /// The home and working folder of both clients.
    home: TempDir,
}

impl Bench {
    fn new() -> Self {
        let (cluster, home) = (Cluster::start(), TempDir::new().unwrap());
        let made =
            Command::new("sh").args(["-ec", CERTIFICATES]).current_dir(&home).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        cluster.store.execute("CREATE ROLE app LOGIN SUPERUSER PASSWORD 'p@ss:w/rd+%'");
        fs::copy(home.path().join("ca.crt"), cluster.data.join("ca.crt")).unwrap();
        Self { cluster, home }
    }

    fn serve(&self, certificate: &str, settings: &[(&str, &str)], access: &str) {
        for kind in ["crt", "key"] {
            let text = fs::read(self.home.path().join(format!("{certificate}.{kind}"))).unwrap();
            fs::write(self.cluster.data.join(format!("server.{kind}")), text).unwrap();
        }
        self.cluster
            .configure(&[&[("ssl", "on"), ("ssl_ca_file", "ca.crt")], settings].concat(), access);
    }

    /// A case is variables and then a URL without its scheme, in which `PORT` stands for the server's.
    fn prepare(&self, command: &mut Command, case: &str) -> String {
        let case = case
            .replace("=PORT", &format!("={}", self.cluster.port))
            .replace(":PORT", &format!(":{}", self.cluster.port));
        let mut words = Vec::from_iter(case.split_whitespace());
        let url = format!("postgresql://{}", words.pop().unwrap());
        command.env_clear().env("HOME", self.home.path()).current_dir(&self.home);
        command.envs(words.iter().map(|word| word.split_once('=').unwrap()));
        url
    }

    fn psql(&self, case: &str) -> Outcome {
        let mut command = Command::new("psql");
        let url = self.prepare(&mut command, case);
        let output = command
            .args(["-wAtc", "SELECT ssl::text FROM pg_stat_ssl WHERE pid = pg_backend_pid()", &url])
            .output()
            .unwrap();
        outcome(String::from_utf8(output.stdout).unwrap().trim())
    }

    /// With the complaint, if it refuses.
    fn inarow(&self, case: &str) -> (Outcome, String) {
        let (mut command, name) = (inarow(), rand::random::<u32>().to_string());
        let url = self.prepare(&mut command, case);
        command.env("PGAPPNAME", &name).args(["--listen", "127.0.0.1:0", "--store", &url]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let has_started = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .any(|line| line.unwrap().contains("listening"));
        let sql = format!(
            "SELECT DISTINCT ssl::text FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '{name}'"
        );
        let seen =
            if has_started { self.cluster.store.query(&sql).concat() } else { String::new() };
        if has_started {
            server.kill().unwrap();
        }
        (outcome(&seen), String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap())
    }

    #[track_caller]
    fn both(&self, cases: &[(&str, Outcome)]) {
        for &(case, expected) in cases {
            let (ours, complaint) = self.inarow(case);
            assert_eq!((self.psql(case), ours), (expected, expected), "{case}: {complaint}");
            assert!(!complaint.contains("p@ss"));
        }
    }
}

fn outcome(is_encrypted: &str) -> Outcome {
    match is_encrypted {
        "true" => Encrypted,
        "false" => Clear,
        _ => Refused,
    }
}

#[test]
#[ignore = "needs PostgreSQL: see docs/internals/development.md"]
fn tls_is_as_strict_as_in_psql() {
    let bench = Bench::new();
    let trust = "host all app 127.0.0.1/32 trust";
    bench.serve("signed", &[], trust);
    bench.both(&[
        ("app@127.0.0.1:PORT/postgres", Encrypted),
        ("app@127.0.0.1:PORT/postgres?sslmode=allow", Clear),
        ("PGSSLMODE=disable app@127.0.0.1:PORT/postgres", Clear),
        ("PGSSLMODE=disable app@127.0.0.1:PORT/postgres?ssl=true", Encrypted),
        ("app@127.0.0.1:PORT/postgres?sslmode=verify-ca&sslrootcert=ca.crt", Encrypted),
        ("app@127.0.0.1:PORT/postgres?sslmode=require&sslrootcert=ca.crt", Encrypted),
        ("app@127.0.0.1:PORT/postgres?sslmode=require&sslrootcert=stranger.crt", Refused),
        ("app@127.0.0.1:PORT/postgres?sslmode=verify-full&sslrootcert=ca.crt", Refused),
        ("PGSSLROOTCERT=ca.crt app@localhost:PORT/postgres?sslmode=verify-full", Encrypted),
        ("PGSSLROOTCERT=ca.crt app@localhost:PORT/postgres?sslmode=verify-full&hostaddr=127.0.0.1", Encrypted),
        ("app@localhost:PORT/postgres?sslmode=verify-ca", Refused),
        ("PGSSLMODE=disable app@127.0.0.1:PORT/postgres?requiressl=1", Encrypted),
        ("PGSSLMODE=verify-full app@127.0.0.1:PORT/postgres?sslmode=", Refused),
        ("app@127.0.0.1:PORT/postgres?sslnegotiation=direct", Refused),
    ]);
    // Older versions of psql take `system` for a file's name.
    for (roots, host, expected) in [
        ("ca", "localhost", Encrypted),
        ("ca", "127.0.0.1", Refused),
        ("stranger", "localhost", Refused),
    ] {
        let case = format!("SSL_CERT_FILE={roots}.crt app@{host}:PORT/postgres?sslrootcert=system");
        assert_eq!(bench.inarow(&case).0, expected, "{case}");
    }

    bench.serve("own", &[], "hostssl all app 127.0.0.1/32 cert");
    bench.both(&[
        ("app@localhost:PORT/postgres", Refused),
        ("app@localhost:PORT/postgres?sslmode=allow&sslcert=app.crt&sslkey=app.key", Encrypted),
        ("PGSSLCERT=app.crt PGSSLKEY=app.key app@localhost:PORT/postgres?sslmode=verify-full&sslrootcert=own.crt", Encrypted),
    ]);
    // With no extensions, OpenSSL before 3.2 has written this one as X.509 version 1.
    for version in ["TLSv1.2", "TLSv1.3"] {
        bench.serve("app", &[("ssl_max_protocol_version", version)], trust);
        bench.both(&[
            ("app@127.0.0.1:PORT/postgres", Encrypted),
            ("app@127.0.0.1:PORT/postgres?sslmode=require", Encrypted),
        ]);
    }

    bench.serve("signed", &[], "hostnossl all app 127.0.0.1/32 trust");
    bench.both(&[("app@127.0.0.1:PORT/postgres", Clear)]);
    bench.serve("signed", &[("ssl", "off")], trust);
    bench.both(&[
        ("app@127.0.0.1:PORT/postgres", Clear),
        ("PGSSLMODE=require app@127.0.0.1:PORT/postgres", Refused),
    ]);
    assert_eq!(
        bench.inarow("SSL_CERT_FILE=ca.crt app@localhost:PORT/postgres?sslrootcert=system").0,
        Refused
    );

    bench.serve("signed", &[], trust);
    fs::create_dir(bench.home.path().join(".postgresql")).unwrap();
    fs::copy(
        bench.home.path().join("stranger.crt"),
        bench.home.path().join(".postgresql/root.crt"),
    )
    .unwrap();
    bench.both(&[("app@127.0.0.1:PORT/postgres?sslmode=require", Refused)]);
}

#[test]
#[ignore = "needs PostgreSQL: see docs/internals/development.md"]
fn what_works_in_psql_works_or_is_told_what_to_remove() {
    let bench = Bench::new();
    bench.serve("signed", &[], "host all app 127.0.0.1/32 scram-sha-256\nlocal all app trust");
    let passwords = bench.home.path().join("passwords");
    fs::write(&passwords, "# Ours\nother:*:*:*:no\n127.0.0.1:*:postgres:app:p@ss\\:w/rd+%\n")
        .unwrap();
    fs::set_permissions(passwords, fs::Permissions::from_mode(0o600)).unwrap();
    let socket = bench.cluster.data.parent().unwrap().display().to_string();
    let login = "app:p%40ss%3Aw%2Frd+%25@127.0.0.1:PORT/postgres";
    bench.both(&[
        ("app@127.0.0.1:PORT/postgres", Refused),
        (login, Encrypted),
        ("127.0.0.1:PORT/postgres?user=app&password=p@ss:w/rd+%25", Encrypted),
        ("PGPASSWORD=p@ss:w/rd+% PGUSER=app PGHOST=127.0.0.1 PGPORT=PORT PGDATABASE=postgres /", Encrypted),
        ("PGPASSFILE=passwords app@127.0.0.1:PORT/postgres", Encrypted),
        (&format!("PGPASSWORD=wrong {login}?channel_binding=require"), Encrypted),
        (&format!("{login}?client_encoding=UTF8&target_session_attrs=primary&gssencmode=disable&keepalives_count=3"), Encrypted),
        (&format!("{login}?connect_timeout=10&options=-c%20search_path%3Dpublic&tcp_user_timeout=9000"), Encrypted),
        (&format!("app@/postgres?host={socket}&port=PORT&sslmode=require"), Clear),
        (&format!("app@{}:PORT/postgres", socket.replace('/', "%2F")), Clear),
    ]);
    for (case, named) in [
        (format!("{login}?requirepeer=postgres"), "`requirepeer`"),
        (format!("PGSSLCRLDIR=. {login}"), "PGSSLCRLDIR"),
        (format!("{login}?target_session_attrs=prefer-standby"), "prefer-standby"),
    ] {
        let (ours, complaint) = bench.inarow(&case);
        assert_eq!((bench.psql(&case), ours), (Encrypted, Refused), "{case}");
        assert!(complaint.contains(named) && complaint.contains("remove"), "{complaint}");
    }
}
