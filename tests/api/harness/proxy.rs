use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use super::Store;

/// Stands between servers and PostgreSQL, so that a test can cut them off.
pub struct Proxy {
    /// The store's URL, by way of the proxy.
    pub url: String,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    streams: Mutex<Vec<TcpStream>>,
    is_down: AtomicBool,
    loses_answers: AtomicBool,
    /// A connection from before the latest freeze passes nothing on.
    freezes: AtomicUsize,
    journal_reads: AtomicUsize,
}

impl Proxy {
    pub fn to(store: &Store) -> Self {
        let url = store.url();
        let target = url.split(['@', '/']).nth(3).unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            url: url.replace(&target, &listener.local_addr().unwrap().to_string()),
            state: Arc::default(),
        };
        let state = Arc::clone(&proxy.state);
        thread::spawn(move || {
            for near in
                listener.incoming().map(Result::unwrap).filter(|_| !state.is_down.load(SeqCst))
            {
                let far = TcpStream::connect(&target).unwrap();
                for (from, to, is_answer) in [(&near, &far, false), (&far, &near, true)] {
                    let [from, to, kept] =
                        [from, to, from].map(|stream| stream.try_clone().unwrap());
                    state.streams.lock().unwrap().push(kept);
                    let state = Arc::clone(&state);
                    let born = state.freezes.load(SeqCst);
                    thread::spawn(move || {
                        pump(from, to, |bytes| {
                            let reads = String::from_utf8_lossy(bytes)
                                .matches("SELECT body FROM inarow_changes")
                                .count();
                            state.journal_reads.fetch_add(reads, SeqCst);
                            state.freezes.load(SeqCst) > born
                                || (is_answer && state.loses_answers.load(SeqCst))
                        })
                    });
                }
            }
        });
        proxy
    }

    /// How many queries have read a journal since this was last asked.
    pub fn take_journal_reads(&self) -> usize {
        self.state.journal_reads.swap(0, SeqCst)
    }

    /// Breaks every open connection.
    pub fn cut(&self) {
        for stream in self.state.streams.lock().unwrap().drain(..) {
            _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// Leaves every open connection open and silent, as a failover can.
    pub fn freeze(&self) {
        self.state.freezes.fetch_add(1, SeqCst);
    }

    pub fn set_down(&self, is_down: bool) {
        self.state.is_down.store(is_down, SeqCst);
        self.cut();
    }

    /// Statements still arrive, but their answers vanish.
    pub fn set_losing_answers(&self, loses: bool) {
        self.state.loses_answers.store(loses, SeqCst);
    }
}

fn pump(mut from: TcpStream, mut to: TcpStream, is_lost: impl Fn(&[u8]) -> bool) {
    _ = to.set_nodelay(true);
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if !is_lost(&buffer[..length]) && to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    _ = to.shutdown(Shutdown::Both);
}
