use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use serde_json::Value;

/// An HTTP server on loopback, which stands in for a key server or a receiver of webhooks.
pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Clone, Debug)]
pub struct Received {
    pub headers: HashMap<String, String>,
    pub body: String,
    pub json: Value,
    /// What it was answered with, unless it was left hanging.
    pub status: Option<u16>,
}

/// Gives a status and a body, or nothing to leave the request hanging.
type Behaviour = Box<dyn FnMut() -> Option<(u16, String)> + Send>;

struct State {
    behaviour: Behaviour,
    /// Lines to add to the head of each answer.
    headers: String,
    received: Vec<Received>,
}

impl Mock {
    pub fn answering(status: u16, body: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State {
            behaviour: Box::new(|| None),
            headers: String::new(),
            received: Vec::new(),
        }));
        let mock = Self {
            url: format!("http://{}/secret-path", listener.local_addr().unwrap()),
            state: Arc::clone(&state),
        };
        mock.answer(status, body);
        thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                thread::spawn(move || serve(&connection, &state));
            }
        });
        mock
    }

    pub fn answer(&self, status: u16, body: &str) {
        let body = body.to_owned();
        self.behave(move || Some((status, body.clone())));
    }

    pub fn add_header(&self, line: &str) {
        self.state.lock().unwrap().headers.extend([line, "\r\n"]);
    }

    pub fn behave(&self, behaviour: impl FnMut() -> Option<(u16, String)> + Send + 'static) {
        self.state.lock().unwrap().behaviour = Box::new(behaviour);
    }

    pub fn received(&self) -> Vec<Received> {
        self.state.lock().unwrap().received.clone()
    }
}

fn serve(mut connection: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(connection);
    while !reader.fill_buf()?.is_empty() {
        let lines =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let headers = HashMap::from_iter(lines.filter_map(|line| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        }));
        let mut body =
            vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body)?;
        let body = String::from_utf8(body).unwrap();
        let mut state = state.lock().unwrap();
        let answer = (state.behaviour)();
        let json = serde_json::from_str(&body).unwrap_or_default();
        state.received.push(Received {
            headers,
            body,
            json,
            status: answer.as_ref().map(|answer| answer.0),
        });
        let headers = state.headers.clone();
        drop(state);
        if let Some((status, body)) = answer {
            let head = format!(
                "HTTP/1.1 {status} Mock\r\n{headers}location: /elsewhere\r\ncontent-length: {}\r\n\r\n",
                body.len()
            );
            connection.write_all((head + &body).as_bytes())?;
        }
    }
    Ok(())
}
