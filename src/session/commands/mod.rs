//! What a client asks of a game, and the change that it comes to.

mod actions;
mod amendments;
mod command;
mod decide;
mod idempotency;

pub use command::{Action, Admission, Command, Expected, Refusal, Ruling};
pub use decide::Decision;
pub use idempotency::IdempotencyKey;
