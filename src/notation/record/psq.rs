//! Piskvork's format: a header, one `x,y,ms` line a move counting from 1, and a trailer.

use std::{fmt::Write, iter};

use super::{Record, RecordError};
use crate::engine::{Attempt, Move, Size};

const MAGIC: &str = "Piskvorky";

pub fn after_magic(text: &str) -> Option<&str> {
    text.split_at_checked(MAGIC.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(MAGIC))
        .map(|(_, rest)| rest)
}

pub fn read(text: &str) -> Result<Record, RecordError> {
    let all_lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let mut lines = (1_usize..).zip(all_lines).filter(|(_, line)| !line.is_empty());
    let (number, header) = lines.next().unwrap_or((1, ""));
    let size = size(header).ok_or_else(|| {
        RecordError::Damaged(format!("line {number} must be a header such as `Piskvorky 15x15, 11:11, 0`, with sides from 1 to 10,000"))
    })?;

    if header.split(',').count() > 3 {
        return Err(RecordError::Damaged(format!(
            "line {number} runs on past the header; keep the file's line ends, as curl does with --data-binary"
        )));
    }

    let mut record = Record { size: Some(size), moves: Vec::new() };
    while let Some((number, line)) = lines.next() {
        if let Some(attempt) = attempt(line) {
            record.push(attempt);
            continue;
        }
        let is_cut_off = text.ends_with(line)
            && line.parse::<u16>().is_ok_and(|number| number > 0)
            && lines.clone().next().is_none();
        if let Some((number, _)) = iter::once((number, line))
            .chain(lines.clone())
            .find(|(_, line)| self::size(line).is_some())
        {
            return Err(RecordError::Damaged(format!(
                "line {number} begins a second game; send one game a file"
            )));
        }
        if is_cut_off || !can_begin_trailer(line) || lines.any(|(_, line)| attempt(line).is_some())
        {
            return Err(RecordError::Damaged(format!(
                "line {number} stands among the moves but is not one; write it as `x,y` or `x,y,ms`"
            )));
        }
    }
    Ok(record)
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

pub fn write(size: Size, moves: &[Move]) -> String {
    let mut text = format!("{MAGIC} {}x{}, 11:11, 0\r\n", size.cols(), size.rows());
    for Move { point, .. } in moves {
        _ = write!(text, "{},{},0\r\n", point.col + 1, point.row + 1);
    }
    text + "-1\r\n"
}
