//! The HTTP service. Each module here uses only those listed after it:
//!
//! `server`, `routes`, `openapi`, `middleware`, `extract`, `app`, `limits`, `metrics`, `error`,
//! `responses`, `settings`, `origin`.

mod app;
mod error;
mod extract;
mod limits;
mod metrics;
mod middleware;
mod openapi;
mod origin;
mod responses;
mod routes;
mod server;
mod settings;

pub use app::{Capacity, Components};
pub use responses::{erasure_body, tournament_webhook_body, webhook_body};
pub use server::serve;
pub use settings::Settings;
