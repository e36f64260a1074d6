//! Starts servers and talks to them.

mod client;
mod events;
mod jwt;
mod mock;
mod players;
mod proxy;
mod server;
mod store;

pub use client::{ADMIN_KEY, Client, Reply, SPEC};
pub use events::Events;
pub use jwt::{SECRET_FLAGS, Signer, jwt, signed_in};
pub use mock::{Mock, Received};
pub use players::{User, millis, now, seated};
pub use proxy::Proxy;
pub use server::{Server, at_once, eventually, inarow, procedure};
pub use store::Store;

/// Makes each function that takes a `&Store` into a test for each of the named stores.
macro_rules! on_stores {
    ($stores:tt: $($name:ident),+ $(,)?) => {
        $(mod $name { crate::harness::on_stores!(@each $name $stores); })+
    };
    (@each $name:ident [$($store:ident),+]) => { $(crate::harness::on_stores!(@one $name $store);)+ };
    (@one $name:ident postgres) => {
        #[test]
        #[ignore = "needs PostgreSQL: see docs/internals/development.md"]
        fn postgres() { super::$name(&crate::harness::Store::postgres()) }
    };
    (@one $name:ident $store:ident) => {
        #[test]
        fn $store() { super::$name(&crate::harness::Store::$store()) }
    };
}
pub(crate) use on_stores;
