//! SGF's brackets: games, nodes, properties and values.
//!
//! A game's main line is all that comes before its first `)`, so reading needs a count of open
//! brackets and no recursion.

use std::num::NonZeroUsize;

use crate::notation::RecordError;

/// One value of a property.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// Counted from 1.
    pub node: usize,
    /// Two capitals, or one and a space. Longer names, none of which is read, are two spaces.
    pub property: [u8; 2],
    pub text: &'a str,
}

pub fn damaged(node: usize, cause: &str) -> RecordError {
    let node = node.max(1);
    RecordError::Damaged(format!(
        "at node {node}, counting from 1: {cause}; mend the file or save it again"
    ))
}

/// The text from the start of the wanted game, and how many games the file has.
pub fn find_game(text: &str, wanted: NonZeroUsize) -> Result<(&str, usize), RecordError> {
    let first = text.find('(').ok_or_else(|| damaged(1, "no game begins with `(`"))?;
    let (mut next, mut found, mut games) = (Some(&text[first..]), None, 0);
    while let Some(game) = next {
        games += 1;
        found = found.or((games == wanted.get()).then_some(game));
        next = match walk(game, |_| Ok(())) {
            Ok(rest) => next_game(rest),
            // Damage further on hides only the games after it.
            Err(_) if games > wanted.get() => None,
            Err(error) => return Err(error),
        };
    }
    found.map(|game| (game, games)).ok_or(RecordError::NoSuchGame(games))
}

/// The offset of each game after the first. Damage hides the games after it.
#[cfg(feature = "server")]
pub fn later_starts(text: &str) -> impl Iterator<Item = usize> {
    let first = text.find('(').map(|start| &text[start..]);
    let games = std::iter::successors(first, |game| next_game(walk(game, |_| Ok(())).ok()?));
    games.skip(1).map(|game| text.len() - game.len())
}

fn next_game(text: &str) -> Option<&str> {
    text.match_indices('(')
        .map(|(at, _)| &text[at..])
        .find(|game| game[1..].trim_start().starts_with(';'))
}

/// Visits each value on the main line of the game that `text` begins with, and gives the text after it.
pub fn walk<'a>(
    text: &'a str,
    mut visit: impl FnMut(Value<'a>) -> Result<(), RecordError>,
) -> Result<&'a str, RecordError> {
    let mut rest = &text[1..];
    let (mut depth, mut node, mut is_main_line, mut property) = (1_usize, 0, true, None);
    while depth > 0 {
        rest = rest.trim_start();
        let mut characters = rest.chars();
        let next = characters
            .next()
            .ok_or_else(|| damaged(node, "the file ends before its game's last `)`"))?;
        let mut after = characters.as_str();
        match next {
            '(' => depth += 1,
            ')' => (depth, is_main_line) = (depth - 1, false),
            ';' => node += 1,
            '[' => {
                let property =
                    property.ok_or_else(|| damaged(node, "a value has no property before it"))?;
                let value;
                (value, after) = split_value(after)
                    .ok_or_else(|| damaged(node, "a value has no closing `]`"))?;
                if has_run_on(value) {
                    return Err(damaged(
                        node,
                        "a value runs on into what follows, so its `]` is missing, or is lost to an encoding that `CA` does not name",
                    ));
                }
                if is_main_line {
                    visit(Value { node, property, text: value.trim() })?;
                }
            }
            _ if next.is_ascii_alphanumeric() && node > 0 => {
                let name;
                (name, after) =
                    rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
                if !after.trim_start().starts_with('[') {
                    return Err(damaged(node, "a property has no value in `[` and `]`"));
                }
                property = Some(identifier(name));
            }
            _ => return Err(damaged(node, &format!("{next:?} stands outside any value"))),
        }
        if matches!(next, '(' | ')' | ';') {
            property = None;
        }
        rest = after;
    }
    if rest.trim_start().starts_with([';', ')']) {
        return Err(damaged(node, "a `)` ends the game before its last node"));
    }
    if node == 0 {
        return Err(damaged(node, "the game has no node; it must begin with `(;`"));
    }
    Ok(rest)
}

/// Old files spell names out, as in `SiZe`, where only the capitals count.
fn identifier(name: &str) -> [u8; 2] {
    let is_spelled_out = name.len() > 2 && name.bytes().any(|byte| byte.is_ascii_uppercase());
    let mut letters = name.bytes().filter(|byte| !is_spelled_out || !byte.is_ascii_lowercase());
    match [(); 3].map(|()| letters.next().map_or(b' ', |letter| letter.to_ascii_uppercase())) {
        [first, second, b' '] => [first, second],
        _ => *b"  ",
    }
}

/// A value, and what follows its closing bracket.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// Whether a value has swallowed later SGF: its `]` is missing, or a garbled character's `\` escaped it.
fn has_run_on(value: &str) -> bool {
    let goes_on_as_sgf = |after: &str| {
        let after = after.trim_start();
        after.starts_with([';', '(', ')'])
            || after.trim_start_matches(|next: char| next.is_ascii_uppercase()).starts_with('[')
    };
    matches!(value.as_bytes(), [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
        || value.split("\u{fffd}\\]").skip(1).any(goes_on_as_sgf)
}
