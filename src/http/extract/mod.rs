//! What handlers take from a request.

mod address;
mod body;
mod credential;
mod format;
pub mod json;
mod parts;
mod position;
mod wording;

pub use address::{Peer, client_address};
pub use body::{LargeBody, SmallBody};
pub use credential::Credential;
pub use parts::{Path, Query};
pub use position::{GivenPosition, move_list};
