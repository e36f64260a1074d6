use std::{
    io::{BufRead, BufReader},
    ops::Deref,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Barrier, Mutex},
    thread,
    time::{Duration, Instant},
};

use super::Client;

/// The binary, with none of the caller's settings.
pub fn inarow() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    command.env_clear();
    command
}

/// A running server, killed when dropped.
pub struct Server {
    child: Child,
    client: Client,
    log: Arc<Mutex<String>>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::spawn(
            inarow().env("INAROW_LISTEN", "127.0.0.1:0").env("INAROW_STORE", "memory").args(flags),
        )
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let address = |line: String| {
            Some(line.split_once("listening on http://")?.1.split(['"', ' ']).next()?.to_owned())
        };
        let log = Arc::new(Mutex::new(String::new()));
        let mut first_lines =
            lines.by_ref().inspect(|line| log.lock().unwrap().extend([line, "\n"]));
        let address = first_lines.find_map(address).expect("the server did not start");
        let written = Arc::clone(&log);
        thread::spawn(move || {
            lines.for_each(|line| written.lock().unwrap().extend([&*line, "\n"]))
        });
        Self { child, client: Client::new(address), log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends SIGKILL.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.wait();
    }

    pub fn terminate(&self) {
        self.signal("TERM");
    }

    pub fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    /// The log so far, once it holds `text`.
    pub fn log_through(&self, text: &str) -> String {
        eventually(|| self.log.lock().unwrap().contains(text));
        self.log.lock().unwrap().clone()
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Waits for a condition. The deadline only ends a test that would otherwise hang.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "the condition never held");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Does two things at the same moment.
pub fn at_once<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    let start = Barrier::new(2);
    thread::scope(|scope| {
        let one = scope.spawn(|| {
            start.wait();
            one()
        });
        start.wait();
        let other = other();
        (one.join().unwrap(), other)
    })
}

/// The first `sh` block under a heading of the manual.
pub fn procedure(page: &str, heading: &str) -> String {
    let page = std::fs::read_to_string(format!("docs/{page}")).unwrap();
    let section = page.split_once(&format!("# {heading}\n")).unwrap().1;
    section.split("```sh\n").nth(1).unwrap().split("```").next().unwrap().into()
}
