//! `inarow convert`

use std::{
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, ValueEnum};

use super::{fail, input};
use crate::{
    judge::{Imported, offline},
    notation::{
        Collection, Export, Letters, RecordError, RecordFormat, ReplayError, Replayed, WrittenRules,
    },
};

/// A file is held in memory whole.
const MAX_FILE_MIB: u64 = 1024;

#[derive(Args)]
pub struct ConvertFlags {
    /// The format to write. With text and json, each game is one line
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,

    /// The format to read: sgf, psq, pgn or text. It is needed for text, and where a file's first bytes do not tell
    #[arg(long, value_name = "FORMAT", value_parser = input::word::<RecordFormat>)]
    from: Option<RecordFormat>,

    /// A preset's name, or rules as a JSON object [default: what the file names, or else gomoku]
    #[arg(long, value_parser = input::rules)]
    rules: Option<WrittenRules>,

    /// How the text that is read names its columns: all, or skip_i
    #[arg(long, value_parser = input::word::<Letters>, default_value = "all")]
    letters: Letters,

    /// Read each line of text as a game, even if the lines would make one game together
    #[arg(long)]
    game_per_line: bool,

    /// The records to read
    #[arg(value_name = "FILE", default_value = input::STANDARD_INPUT)]
    files: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Sgf,
    Psq,
    Text,
    Json,
}

/// A file or a game that fails is named on standard error, and the rest are still written.
pub fn run(flags: &ConvertFlags) -> io::Result<ExitCode> {
    let (mut output, mut status) = (BufWriter::new(io::stdout().lock()), ExitCode::SUCCESS);
    for path in &flags.files {
        let (name, bytes) = (path.display(), read(path));
        let collection = bytes
            .as_ref()
            .map_err(io::Error::to_string)
            .and_then(|bytes| Collection::read(bytes, flags.from).map_err(explain));
        let Ok(collection) = collection.map_err(|why| status = fail(format_args!("{name}: {why}")))
        else {
            continue;
        };
        if !flags.game_per_line && collection.joins_lines(flags.rules, flags.letters) {
            eprintln!(
                "inarow: {name}: its lines are read as one game; if each is a game, add --game-per-line"
            );
        }
        let games = collection.games(flags.rules, flags.letters, flags.game_per_line);
        for (game, number) in games.zip(1_u64..) {
            match game.and_then(|game| write(game, flags.to)) {
                Ok(text) => output.write_all(text.as_bytes())?,
                Err(why) => status = fail(format_args!("{name}: game {number}: {why}")),
            }
        }
    }
    output.flush().map(|()| status)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)? as u64
        > MAX_FILE_MIB << 20
    {
        return Err(io::Error::other(format!("it is over {MAX_FILE_MIB} MiB; split it")));
    }
    Ok(bytes)
}

/// The route's remedy names its query, which a command does not have.
fn explain(error: RecordError) -> String {
    match error {
        RecordError::UnknownFormat => "its first bytes are those of no psq, SGF or PlayOK file; name its format with --from, which is `text` for strings of moves".into(),
        other => other.to_string(),
    }
}

fn write(replayed: Replayed, target: Target) -> Result<String, ReplayError> {
    let (format, end) = match target {
        Target::Json => return Ok(offline::to_json(&Imported::from(replayed)) + "\n"),
        Target::Text => (RecordFormat::Text, "\n"),
        Target::Sgf => (RecordFormat::Sgf, ""),
        Target::Psq => (RecordFormat::Psq, ""),
    };
    let export = Export::of(&replayed.game);
    Ok(Export { result: replayed.result.or(export.result), ..export }.write(format)? + end)
}
