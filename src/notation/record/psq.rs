//! Piskvork's format: a header, one `x,y,ms` line a move counting from 1, and a trailer.

use std::{fmt::Write, num::NonZeroUsize};

use super::{GameResult, Record, RecordError, push, rule_names};
use crate::{
    engine::{Attempt, Move, Player, Rules, Size},
    notation::{MoveList, move_string::strip_word, moves::Entry},
};

const MAGIC: &str = "Piskvorky";

pub fn after_magic(text: &str) -> Option<&str> {
    strip_word(text, MAGIC)
}

pub fn read(text: &str, game: NonZeroUsize) -> Result<Record, RecordError> {
    let all_lines = text.lines().flat_map(|line| line.split('\r')).map(trimmed);
    let mut lines = (1_usize..).zip(all_lines).filter(|(_, line)| !line.is_empty());
    let is_header = |(_, line): &(usize, &str)| size(line).is_some();

    let first = lines.next().unwrap_or((1, ""));
    let games = 1 + lines.clone().filter(is_header).count();
    let (number, header) = match game.get() - 1 {
        0 => first,
        later => {
            lines.by_ref().filter(is_header).nth(later - 1).ok_or(RecordError::NoSuchGame(games))?
        }
    };
    let size = size(header).ok_or_else(|| {
        RecordError::Damaged(format!("line {number} must be a header such as `Piskvorky 15x15, 11:11, 0`, with sides from 1 to 10,000"))
    })?;
    if header.split(',').count() > 3 {
        return Err(RecordError::Damaged(format!(
            "line {number} runs on past the header; keep the file's line ends, as curl does with --data-binary"
        )));
    }

    let mut lines = lines.take_while(|line| !is_header(line)).peekable();
    let mut moves = Vec::new();
    while let Some(attempt) = lines.peek().and_then(|(_, line)| attempt(line)) {
        push(&mut moves, Entry::Stone(attempt));
        lines.next();
    }
    let trailer = lines.clone().map(|(_, line)| line);
    if let Some((number, line)) = lines.next() {
        let is_cut_off = text.ends_with(line)
            && line.parse::<u16>().is_ok_and(|number| number > 0)
            && lines.peek().is_none();
        if is_cut_off || !can_begin_trailer(line) || lines.any(|(_, line)| attempt(line).is_some())
        {
            return Err(RecordError::Damaged(format!(
                "line {number} stands among the moves but is not one; write it as `x,y` or `x,y,ms`"
            )));
        }
    }
    // The number before the name counts the engines, not the colours, so it gives no result.
    let mut names = trailer.filter_map(|line| {
        let (number, name) = line.split_once(',')?;
        number.trim().parse::<u8>().ok().map(|_| name.trim())
    });
    let other_game = names.clone().find_map(rule_names::other_game);
    let rules = names.find_map(rule_names::read);
    Ok(Record {
        size: Some(size),
        rules,
        other_game,
        games,
        ..Record::of(MoveList::Entries(moves))
    })
}

/// The offset of each game after the first.
#[cfg(feature = "server")]
pub fn later_starts(text: &str) -> impl Iterator<Item = usize> {
    let lines = text.split_inclusive(['\r', '\n']).scan(0, |offset, line| {
        Some((std::mem::replace(offset, *offset + line.len()), trimmed(line)))
    });
    let later = lines.filter(|(_, line)| !line.is_empty()).skip(1);
    later.filter(|(_, line)| size(line).is_some()).map(|(offset, _)| offset)
}

/// Files that were joined into one may each bring a byte-order mark.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn size(header: &str) -> Option<Size> {
    let (width, height) = after_magic(header)?.split(',').next()?.split_once(['x', 'X'])?;
    Size::new(height.trim().parse().ok()?, width.trim().parse().ok()?)
}

fn attempt(line: &str) -> Option<Attempt> {
    let mut fields =
        line.trim_end_matches(',').split(',').map(|field| field.trim().parse::<i64>().ok());
    let (x, y) = (fields.next()??, fields.next()??);
    let has_only_a_time = matches!((fields.next(), fields.next()), (None | Some(Some(_)), None));
    has_only_a_time.then(|| Attempt::at(y.saturating_sub(1), x.saturating_sub(1)))
}

/// A trailer holds names, numbers such as `-1`, and results such as `2,Renju`.
fn can_begin_trailer(line: &str) -> bool {
    let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
    let is_point =
        line.strip_prefix(|first: char| first.is_ascii_alphabetic()).is_some_and(is_number);
    match line.split_once(',') {
        _ if is_point || line.split(',').skip(1).any(is_number) => false,
        Some((start, rest)) if start.starts_with(|first: char| first.is_ascii_digit()) => {
            rest.trim_start().starts_with(char::is_alphabetic)
                && !rest.contains(',')
                && rest.trim().len() > 2
        }
        _ => {
            is_number(line)
                || line.contains(|character: char| {
                    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
                })
        }
    }
}

pub fn write(rules: &Rules, size: Size, moves: &[Move], result: Option<GameResult>) -> String {
    let mut text = format!("{MAGIC} {}x{}, 11:11, 0\r\n", size.cols(), size.rows());
    for Move { point, .. } in moves {
        _ = write!(text, "{},{},0\r\n", point.col + 1, point.row + 1);
    }
    text += "-1\r\n";
    if let Some(name) = rule_names::write(rules) {
        let winner = result.and_then(|result| result.winner).map_or(0, Player::number);
        _ = write!(text, "{winner},{name}\r\n");
    }
    text
}
