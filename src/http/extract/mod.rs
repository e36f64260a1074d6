//! What handlers take from a request.

mod accept;
mod address;
mod body;
mod credential;
mod entity_tags;
mod headers;
mod keys;
mod parts;
mod visit;

pub use accept::accepts_gzip;
pub use address::{ClientAddress, Peer};
pub use body::{LargeBody, SmallBody};
pub use credential::{Credential, User};
pub use entity_tags::is_cached;
pub use keys::Clearance;
pub use parts::{Path, Query, Switch};
pub use visit::Visit;
