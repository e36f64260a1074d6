//! PostgreSQL as providers set it up.

mod backups;
mod cluster;
mod failover;
mod front_ends;
mod roles;
mod urls;
