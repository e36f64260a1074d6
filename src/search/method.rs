//! Which search suits which rules.

use super::{connect6, gravity, patterns};
use crate::engine::Rules;

/// Whatever the method, the general search also plays endgames and the weakest levels.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// The exact solver, and the general search if that proves nothing in time.
    Gravity,
    Patterns,
    Connect6,
    General,
}

impl Method {
    pub fn of(rules: &Rules) -> Self {
        match rules {
            _ if gravity::fits(rules) => Self::Gravity,
            _ if patterns::fits(rules) => Self::Patterns,
            _ if connect6::fits(rules) => Self::Connect6,
            _ => Self::General,
        }
    }

    /// Whether it leaves moves out, so that it can prove a win but not that it is the shortest.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn is_selective(self) -> bool {
        matches!(self, Self::Patterns | Self::Connect6)
    }
}
