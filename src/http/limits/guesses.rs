//! Keeps join codes from being guessed.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use dashmap::DashMap;

use crate::{
    http::error::{Code, Problem},
    session::Requester,
};

const MAX_WRONG: usize = 10;
const WINDOW: Duration = Duration::from_mins(1);

/// When each client sent its latest wrong codes, oldest first.
#[derive(Default)]
pub struct Guesses(DashMap<Requester, VecDeque<Instant>>);

impl Guesses {
    /// Refuses a client that has used up its guesses, and otherwise counts this one if it was wrong.
    pub fn admit(&self, client: &Requester, is_wrong: bool) -> Result<(), Problem> {
        let mut wrong = self.0.entry(client.clone()).or_default();
        wrong.retain(|at| at.elapsed() < WINDOW);
        if wrong.len() >= MAX_WRONG {
            let remedy =
                "too many wrong codes came from this address or signed-in user; wait a minute";
            let wait = WINDOW.saturating_sub(wrong[0].elapsed());
            return Err(Problem::new(Code::RateLimited, remedy).retry_after(wait));
        }
        wrong.extend(is_wrong.then(Instant::now));
        Ok(())
    }

    /// Never returns.
    pub async fn forget_idle_clients(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(10)).await;
            self.0.retain(|_, wrong| wrong.back().is_some_and(|at| at.elapsed() < WINDOW));
            self.0.shrink_to_fit();
        }
    }
}
