//! `inarow analyze`

use std::{
    fs,
    io::{self, IsTerminal, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{in_order, input};
use crate::{
    judge::{self, AnalysisDefaults, AnalyzeRequest, Code, Problem, offline},
    notation::WrittenRules,
    search::{Searcher, tools::LoadedWeights},
};

#[derive(Args)]
pub struct AnalyzeFlags {
    /// A preset's name, or rules as a JSON object [default: tic-tac-toe]
    #[arg(long, value_parser = input::rules)]
    rules: Option<WrittenRules>,

    /// How long to search each position [default: 1000]
    #[arg(long, value_name = "N")]
    time_ms: Option<NonZeroU64>,

    /// Search until the value and the distance are proven, however long that takes
    #[arg(long, conflicts_with = "time_ms")]
    exact: bool,

    /// Also judge each legal move
    #[arg(long)]
    all_moves: bool,

    /// How many positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Play Gomoku and its kin by weights that `train` made, in place of the shipped ones
    #[arg(long, value_name = "FILE", value_parser = read_weights)]
    weights: Option<LoadedWeights>,

    /// Each line is a string of moves, a JSON list of them, or the JSON of a request to /analyze, whose fields override the flags
    #[arg(default_value = input::STANDARD_INPUT)]
    file: PathBuf,
}

pub fn run(flags: &AnalyzeFlags) -> io::Result<ExitCode> {
    let unreadable =
        |error| io::Error::other(format!("cannot read {}: {error}", flags.file.display()));
    let lines = input::lines(input::open(&flags.file).map_err(unreadable)?);
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = flags.threads.and_then(|count| NonZeroUsize::new(count.into())).unwrap_or(cores);
    let defaults = AnalysisDefaults {
        rules: flags.rules,
        time_ms: flags.time_ms.map(NonZeroU64::get),
        is_exact: flags.exact,
        all_moves: flags.all_moves,
    };
    let answers = in_order::map(lines, threads, || {
        let mut searcher = offline::searcher(rand::random());
        flags.weights.into_iter().for_each(|weights| weights.give_to(&mut searcher));
        move |line: io::Result<String>| line.map(|line| analyze(&line, defaults, &mut searcher))
    });

    let is_typed = flags.file.as_os_str() == input::STANDARD_INPUT && io::stdin().is_terminal();
    let progress = if is_typed { ProgressBar::hidden() } else { spinner() };
    let (mut output, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    let shares_the_screen = output.is_terminal();
    for answer in answers {
        let answer = answer.map_err(unreadable)?.unwrap_or_else(|problem| {
            status = ExitCode::FAILURE;
            offline::to_json(&problem)
        });
        let mut write = || writeln!(output, "{answer}");
        if shares_the_screen { progress.suspend(write) } else { write() }?;
        progress.inc(1);
    }
    Ok(status)
}

fn read_weights(path: &str) -> io::Result<LoadedWeights> {
    LoadedWeights::read(&fs::read(path)?).map_err(io::Error::other)
}

fn analyze(
    line: &str,
    defaults: AnalysisDefaults,
    searcher: &mut Searcher,
) -> Result<String, Problem> {
    let body = match line.chars().next() {
        Some('{') => line.into(),
        Some('[') => format!(r#"{{"moves": {line}}}"#),
        _ => json!({ "moves": move_string(line, defaults.rules)? }).to_string(),
    };
    let request: AnalyzeRequest = offline::parse(body.as_bytes())?;
    let started = Instant::now();
    Ok(offline::to_json(&judge::analyze(request.or(defaults), searcher, move || {
        started.elapsed()
    })?))
}

/// Refuses the lines of other kinds of file that would pass for moves.
fn move_string(line: &str, rules: Option<WrittenRules>) -> Result<&str, Problem> {
    let has_digit_columns = rules
        .and_then(|rules| rules.resolve().ok())
        .is_some_and(|rules| rules.gravity() && rules.size().is_some_and(|size| size.cols() <= 9));
    let is_scored = line.split_once([' ', '\t', ',', ';']).is_some_and(|(moves, score)| {
        let is_run = moves.len() > 1 && moves.bytes().all(|byte| byte.is_ascii_digit());
        is_run && score.trim().parse::<i8>().is_ok()
    });
    let remedy = if has_digit_columns && is_scored {
        "this line may be moves and then a score; keep only its first field, or write the moves with no gap"
    } else if !line.contains(char::is_alphanumeric) {
        "this line has no moves; write `[]` for the empty board, and each request on one line"
    } else {
        return Ok(line);
    };
    Err(Problem::new(Code::InvalidRequest, remedy))
}

/// It is drawn on standard error, if that is a terminal, and is cleared when dropped.
fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} answered in {elapsed}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
