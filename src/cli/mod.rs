//! The command line.

mod analyze;
mod convert;
mod flags;
mod gomocup;
mod in_order;
mod input;
mod memory;
mod probe;
mod server;
mod signals;

use std::{
    io::{self, ErrorKind},
    process::ExitCode,
};

use clap::Parser;

use self::flags::{Flags, Task};

/// Runs the program. A failure is one plain line.
pub fn run() -> ExitCode {
    if gomocup::is_named_as_an_engine() {
        return end_of_filter(gomocup::run());
    }
    let flags = Flags::parse();
    let outcome = match &flags.command {
        Some(Task::Analyze(flags)) => return end_of_filter(analyze::run(flags)),
        Some(Task::Convert(flags)) => return end_of_filter(convert::run(flags)),
        Some(Task::Gomocup) => return end_of_filter(gomocup::run()),
        Some(Task::Health) => probe::check(&flags),
        Some(Task::Migrate) => server::block_on(server::migrate(&flags)),
        None => server::block_on(server::serve(&flags)),
    };
    outcome.map_or_else(fail, |()| ExitCode::SUCCESS)
}

/// A reader that has had enough, as `head` does, is no failure.
fn end_of_filter(outcome: io::Result<ExitCode>) -> ExitCode {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        other => other.unwrap_or_else(fail),
    }
}

fn fail(why: impl std::fmt::Display) -> ExitCode {
    eprintln!("inarow: {why}");
    ExitCode::FAILURE
}
