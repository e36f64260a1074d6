//! Ids, secrets and users: who is who.

mod code;
mod id;
mod secret;
mod user;

pub use code::JoinCode;
pub use id::{GameId, TournamentId};
pub use secret::{GUEST_TOKEN_START, Hash, Secret};
pub use user::{Applicant, Caller, Holder, InvalidName, InvalidUserId, Name, Requester, UserId};
