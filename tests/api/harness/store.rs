use std::{env, fs, path::PathBuf};

use tempfile::TempDir;

use super::{ADMIN_KEY, Client, SECRET_FLAGS, Server};

const TABLES: [&str; 15] = [
    "games",
    "changes",
    "seats",
    "waiting",
    "codes",
    "jobs",
    "challenges",
    "blocks",
    "bans",
    "links",
    "ratings",
    "live",
    "tournaments",
    "entrants",
    "legs",
];

/// An empty store of a test's own.
pub enum Store {
    Memory,
    Sqlite(TempDir),
    Postgres { url: String },
}

impl Store {
    pub fn memory() -> Self {
        Self::Memory
    }

    pub fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    pub fn postgres() -> Self {
        let admin =
            env::var("INAROW_TEST_POSTGRES").expect("run this through scripts/with-postgres");
        let name = format!("test_{:x}", rand::random::<u64>());
        connect(&admin).batch_execute(&format!("CREATE DATABASE {name}")).unwrap();
        Self::Postgres { url: format!("{}/{name}", admin.rsplit_once('/').unwrap().0) }
    }

    pub fn url(&self) -> String {
        match self {
            Self::Memory => "memory".into(),
            Self::Sqlite(_) => format!("sqlite:{}", self.file().display()),
            Self::Postgres { url } => url.clone(),
        }
    }

    pub fn file(&self) -> PathBuf {
        let Self::Sqlite(folder) = self else { panic!("only SQLite has a file") };
        folder.path().join("games.db")
    }

    pub fn serve(&self) -> Server {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, flags: &[&str]) -> Server {
        Server::with(&[&["--store", &self.url()], flags].concat())
    }

    /// A server that takes JWTs and the admin's key. Of the two clients, the second is of another
    /// replica where the store is shared, and only that one prepares its statements.
    pub fn serve_users(&self, flags: &[&str]) -> (Vec<Server>, [Client; 2]) {
        let flags = [&SECRET_FLAGS[..], &["--admin-key", ADMIN_KEY], flags].concat();
        let count = if let Self::Postgres { .. } = self { 2 } else { 1 };
        let serve = |prepare| self.serve_with(&[&flags, &[prepare][..]].concat());
        let ways = ["--postgres-prepare=off", "--postgres-prepare=on"];
        let servers = Vec::from_iter(ways.into_iter().take(count).map(serve));
        let clients = [0, count - 1].map(|index| Client::clone(&servers[index]));
        (servers, clients)
    }

    /// Runs SQL in which names such as `{games}` stand for the tables. A transaction that it
    /// leaves open lasts until the result is dropped.
    pub fn execute(&self, sql: &str) -> Box<dyn Send> {
        let sql = self.with_tables(sql);
        match self {
            Self::Postgres { url } => {
                let mut client = connect(url);
                client.batch_execute(&sql).unwrap();
                Box::new(client)
            }
            _ => {
                let connection = rusqlite::Connection::open(self.file()).unwrap();
                connection.execute_batch(&sql).unwrap();
                Box::new(connection)
            }
        }
    }

    /// The first column of a query's rows, which must be text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let sql = self.with_tables(sql);
        match self {
            Self::Postgres { url } => {
                // A named statement would not survive a transaction pooler.
                let rows = connect(url).query_typed(&sql, &[]).unwrap();
                rows.iter().map(|row| row.get(0)).collect()
            }
            _ => {
                let connection = rusqlite::Connection::open(self.file()).unwrap();
                let mut statement = connection.prepare(&sql).unwrap();
                statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
            }
        }
    }

    /// Every row of every table as text.
    pub fn dump(&self) -> Vec<String> {
        let rows = |table: &&str| match self {
            Self::Memory => Vec::new(),
            Self::Postgres { .. } => {
                self.query(&format!("SELECT whole::text FROM {{{table}}} AS whole"))
            }
            Self::Sqlite(_) => {
                let columns = self.query(&format!(
                    "SELECT 'quote(' || name || ')' FROM pragma_table_info('{table}')"
                ));
                self.query(&format!("SELECT {} FROM {table}", columns.join(" || ")))
            }
        };
        TABLES.iter().flat_map(rows).collect()
    }

    /// Bytes that any write changes: SQLite's log, or which transactions made and removed each of PostgreSQL's rows.
    pub fn traces_of_writes(&self) -> Vec<u8> {
        let rows =
            "SELECT query_to_xml('SELECT xmin, xmax FROM ' || tablename, false, false, '')::text
                    FROM pg_tables WHERE tablename LIKE 'inarow%' ORDER BY tablename";
        match self {
            Self::Postgres { .. } => self.query(rows).concat().into(),
            _ => fs::read(self.file().with_extension("db-wal")).unwrap(),
        }
    }

    /// Makes every commit wait until the result is dropped.
    pub fn block_writes(&self) -> Box<dyn Send> {
        match self {
            Self::Postgres { .. } => {
                self.execute("BEGIN; LOCK {games}, inarow_schema IN EXCLUSIVE MODE")
            }
            _ => self.execute("BEGIN IMMEDIATE"),
        }
    }

    fn with_tables(&self, sql: &str) -> String {
        let prefix = if let Self::Postgres { .. } = self { "inarow_" } else { "" };
        TABLES
            .iter()
            .chain(&["uptime", "presence", "replicas"])
            .fold(sql.into(), |sql: String, table| {
                sql.replace(&format!("{{{table}}}"), &format!("{prefix}{table}"))
            })
    }
}

fn connect(url: &str) -> postgres::Client {
    postgres::Client::connect(url, postgres::NoTls).unwrap()
}
