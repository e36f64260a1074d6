use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

/// An open stream of server-sent events.
pub struct Events(pub BufReader<Box<dyn Read + Send>>);

impl Events {
    /// The next line, unless the stream has ended cleanly.
    pub fn line(&mut self) -> Option<String> {
        self.0.by_ref().lines().next().map(Result::unwrap)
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
