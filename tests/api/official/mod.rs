//! What a club needs: opening rules, passing, games that count, and the records that its players have.

mod bots;
mod games;
mod openings;
mod passing;
mod records;
