//! `inarow gomocup`: the protocol of Piskvork and other managers. A point is `x,y`, from 0 at the top left.

mod brain;
mod limits;
mod position;

use std::{
    env,
    io::{self, Write},
    path::Path,
    process::ExitCode,
    sync::{Arc, OnceLock, mpsc},
    thread,
    time::Instant,
};

use self::{
    brain::{Brain, Swap2Reply},
    position::{Position, Side},
};
use super::input;
use crate::engine::Point;

/// No board has more cells, so a longer list is refused without being kept.
const MAX_STONES: usize = 10_000;

/// Managers know an engine by its file's name, and give it no arguments.
pub fn is_named_as_an_engine() -> bool {
    let program = env::args_os().next().unwrap_or_default();
    Path::new(&program)
        .file_name()
        .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
}

pub fn run() -> io::Result<ExitCode> {
    let (mut brain, mut output) = (Brain::default(), io::stdout().lock());
    let mut lines = read_one_ahead(Arc::clone(&brain.ended_at));
    while let Some(line) = lines.next() {
        let asked_at = Instant::now();
        let (command, argument) = split_word(&line);
        let reply = match command.as_str() {
            "end" => break,
            "info" => {
                let (key, value) = split_word(argument);
                brain.note(&key, value);
                continue;
            }
            "about" => {
                Ok(concat!(r#"name="inarow", version=""#, env!("CARGO_PKG_VERSION"), '"').into())
            }
            "start" => numbers(argument, "a size").and_then(|[side]| start(&mut brain, side, side)),
            "rectstart" => numbers(argument, "width,height")
                .and_then(|[cols, rows]| start(&mut brain, rows, cols)),
            "restart" => brain.restart().map(ok),
            "begin" => brain.play(asked_at).map(write_point),
            "turn" => {
                point(argument).and_then(|point| brain.reply_to(point, asked_at)).map(write_point)
            }
            "play" => point(argument)
                .and_then(|point| brain.position()?.place(point).map(|()| write_point(point))),
            "takeback" => {
                point(argument).and_then(|point| brain.position()?.take_back(point)).map(ok)
            }
            "board" | "swap2board" => {
                let Some(stones) = until_done(&mut lines) else { break };
                match command.as_str() {
                    "board" => board(&mut brain, &stones, asked_at),
                    _ => swap2_board(&mut brain, &stones, asked_at),
                }
            }
            _ => {
                writeln!(output, "UNKNOWN `{command:.20}` is not a command of this engine")?;
                continue;
            }
        };
        writeln!(output, "{}", reply.unwrap_or_else(|why| format!("ERROR {why}")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The lines of standard input. Another thread reads them, to notice an `END` during a search.
fn read_one_ahead(ended_at: Arc<OnceLock<Instant>>) -> impl Iterator<Item = String> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        input::lines(io::stdin()).map_while(Result::ok).try_for_each(|line| {
            if line.eq_ignore_ascii_case("end") {
                ended_at.get_or_init(Instant::now);
            }
            sender.send(line)
        })
    });
    lines.into_iter()
}

fn start(brain: &mut Brain, rows: i64, cols: i64) -> Result<String, String> {
    brain.start(Position::new(rows, cols)?);
    Ok(ok(()))
}

fn board(brain: &mut Brain, lines: &[String], asked_at: Instant) -> Result<String, String> {
    let stone = |line: &String| match numbers(line, "x,y,field")? {
        [col, row, 1] => Ok((Point::new(row, col), Side::Own)),
        [col, row, 2] => Ok((Point::new(row, col), Side::Opponent)),
        _ => {
            Err("a stone's field is 1 or 2; this engine does not play continuous games".to_owned())
        }
    };
    let position =
        brain.position()?.with_board(&Result::<Vec<_>, _>::from_iter(lines.iter().map(stone))?)?;
    brain.play_in(position, asked_at).map(write_point)
}

fn swap2_board(brain: &mut Brain, lines: &[String], asked_at: Instant) -> Result<String, String> {
    let points = Result::<Vec<_>, _>::from_iter(lines.iter().map(|line| point(line)))?;
    Ok(match brain.swap2(&points, asked_at)? {
        Swap2Reply::Swap => "SWAP".into(),
        Swap2Reply::Stones(points) => Vec::from_iter(points.into_iter().map(write_point)).join(" "),
    })
}

/// The lines before `DONE`. None if the session ends first.
fn until_done(lines: &mut impl Iterator<Item = String>) -> Option<Vec<String>> {
    let mut stones = Vec::new();
    loop {
        match lines.next()?.to_lowercase().as_str() {
            "done" => return Some(stones),
            "end" => return None,
            line if stones.len() <= MAX_STONES => stones.push(format!("{line:.100}")),
            _ => {}
        }
    }
}

/// The first word in lower case, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

fn numbers<const N: usize>(text: &str, expected: &str) -> Result<[i64; N], String> {
    let parts = text.split([',', ' ', '\t']).filter(|part| !part.is_empty());
    let numbers = Option::<Vec<i64>>::from_iter(parts.take(N + 1).map(|part| part.parse().ok()));
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("`{text:.40}` is not {expected}"))
}

fn point(text: &str) -> Result<Point, String> {
    numbers(text, "x,y").map(|[col, row]| Point::new(row, col))
}

fn write_point(Point { row, col }: Point) -> String {
    format!("{col},{row}")
}

fn ok((): ()) -> String {
    "OK".into()
}
