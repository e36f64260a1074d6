//! The first entry of a journal: from settings, a queue or a finished game.

mod queue;
mod rematch;
mod settings;

pub use queue::Queue;
pub use settings::{Access, BotOptions, GameSettings, SettingsError, check_time};
