use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

/// An open stream of server-sent events.
pub struct Events(pub BufReader<Box<dyn Read + Send>>);

impl Events {
    /// The next line, unless the stream has ended cleanly.
    pub fn line(&mut self) -> Option<String> {
        self.0.by_ref().lines().next().map(Result::unwrap)
    }

    /// The name and data of the next event that has a name, unless the stream has ended.
    pub fn named(&mut self) -> Option<(String, Value)> {
        let (mut name, mut data) = (None, None);
        while name.is_none() || data.is_none() {
            match self.line()?.split_once(": ") {
                Some(("event", text)) => name = Some(text.to_owned()),
                Some(("data", text)) => data = Some(serde_json::from_str(text).unwrap_or_default()),
                _ => (name, data) = (None, None),
            }
        }
        name.zip(data)
    }

    /// The data of the next event of this name.
    #[track_caller]
    pub fn next_of(&mut self, wanted: &str) -> Value {
        let event = std::iter::from_fn(|| self.named()).find(|(name, _)| name == wanted);
        event.expect("the stream ended").1
    }

    /// Reads a user's stream until it shows a game at `version` or later.
    #[track_caller]
    pub fn hear_of(&mut self, path: &str, version: u64) -> Value {
        loop {
            let game = self.next_of("game");
            if path.ends_with(game["id"].as_str().unwrap())
                && game["version"].as_u64() >= Some(version)
            {
                return game;
            }
        }
    }

    /// Returns only if the server ends the stream.
    pub fn wait_for_end(&mut self) {
        while self.line().is_some() {}
    }

    /// The first game at `version` or later.
    #[track_caller]
    pub fn reach(&mut self, version: u64) -> Value {
        self.find(|game| game["version"].as_u64() >= Some(version)).expect("the stream ended")
    }
}

impl Iterator for Events {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let id = std::iter::from_fn(|| self.line())
            .find_map(|line| line.strip_prefix("id: ")?.parse::<u64>().ok())?;
        let game: Value =
            serde_json::from_str(self.line()?.strip_prefix("data: ").unwrap()).unwrap();
        assert_eq!(game["version"], id);
        Some(game)
    }
}
