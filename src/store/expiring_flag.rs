//! A flag that clears itself after a time.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

#[derive(Default)]
pub struct ExpiringFlag(Mutex<Option<Instant>>);

impl ExpiringFlag {
    pub fn raise_for(&self, time: Duration) {
        if let Ok(mut until) = self.0.lock() {
            *until = Some(Instant::now() + time);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.0.lock().is_ok_and(|until| until.is_some_and(|until| Instant::now() < until))
    }
}
