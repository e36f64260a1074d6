//! The engine, against published counts and a slow restatement of the rules.

mod counts;
mod openings;
mod oracle;
mod passes;
mod play;
mod reach;
mod renju;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5478), failure_persistence: None, ..Config::default() }
}
