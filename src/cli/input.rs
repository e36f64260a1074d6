//! What the commands read: files or standard input, lines, and flags that are spelled as a request's fields.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use strum::VariantArray;

use crate::{
    judge::{MAX_BODY_BYTES, rules_in_query},
    notation::{Word, WrittenRules},
};

pub const STANDARD_INPUT: &str = "-";

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The lines that are not blank, trimmed, whatever ends them. One that is longer than any request is cut just past that length.
pub fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input));
    let trimmed = |line: Vec<u8>| {
        let line = String::from_utf8_lossy(&line);
        // Files that were joined into one may each bring a byte-order mark.
        if line.len() > MAX_BODY_BYTES { &line } else { line.trim_start_matches('\u{feff}').trim() }
            .to_owned()
    };
    std::iter::from_fn(move || next_line(&mut text).transpose())
        .map(move |line| line.map(trimmed))
        .filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

fn next_line(text: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    loop {
        let piece = text.fill_buf()?;
        if piece.is_empty() {
            return Ok(Some(line).filter(|line| !line.is_empty()));
        }
        let end = piece.iter().position(|byte| b"\r\n".contains(byte));
        let length = end.unwrap_or(piece.len());
        line.extend(&piece[..length.min(MAX_BODY_BYTES + 1 - line.len())]);
        text.consume(length + usize::from(end.is_some()));
        if end.is_some() {
            return Ok(Some(line));
        }
    }
}

pub fn rules(text: &str) -> Result<WrittenRules, String> {
    rules_in_query(text).map_err(|problem| problem.to_string())
}

pub fn word<T: VariantArray + Copy + Into<&'static str>>(text: &str) -> Result<T, String> {
    let remedy = || format!("give one of {}", Vec::from_iter(Word::<T>::names()).join(", "));
    Word::find(text).map(|Word(value)| value).ok_or_else(remedy)
}
