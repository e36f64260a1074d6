//! PlayOK's text: tags as in chess's PGN, and then numbered turns of Gomoku with Swap2.

use std::num::NonZeroUsize;

use super::{Record, RecordError, push, rule_names};
use crate::{
    engine::{Attempt, Player, Preset, Size},
    notation::{
        GameResult, MoveList,
        move_string::{split_digits, split_point, strip_word},
        moves::Entry,
        result::SCORES,
    },
};

#[derive(Clone, Copy)]
enum Token<'a> {
    Tag(&'a str, &'a str),
    Number(&'a str),
    Stone(Attempt),
    /// The colour that a player takes in Swap2.
    Choice(Player),
    /// It only keeps each player's moves in their column.
    Filler,
    Score(Option<GameResult>),
    /// Text up to the next space that is none of these.
    Unknown(&'a str),
}

pub fn read(text: &str, wanted: NonZeroUsize) -> Result<Record, RecordError> {
    let (mut rest, mut games, mut previous) = (text, 1, None);
    let mut game = GameText::default();
    while let Some((token, after)) = split_token(rest) {
        games += usize::from(begins_another_game(previous, token));
        if games == wanted.get() {
            game.read(token).map_err(|error| at_line(error, &text[..text.len() - after.len()]))?;
        }
        (rest, previous) = (after, Some(token));
    }
    if games < wanted.get() {
        return Err(RecordError::NoSuchGame(games));
    }
    // The score is the opener's, whichever colour they ended up with.
    let colour = |player: Player| if game.is_swapped { player.opponent() } else { player };
    Ok(Record {
        size: game.size,
        rules: Some(Preset::GomokuStandard.into()),
        counts_rows_upwards: true,
        result: game.score.map(|score| GameResult { winner: score.winner.map(colour), ..score }),
        games,
        ..Record::of(MoveList::Entries(game.stones))
    })
}

/// The offset of each game after the first.
#[cfg(feature = "server")]
pub fn later_starts(text: &str) -> impl Iterator<Item = usize> {
    let (mut starts, mut rest, mut previous) = (Vec::new(), text, None);
    while let Some((token, after)) = split_token(rest) {
        starts.extend(
            begins_another_game(previous, token).then_some(text.len() - rest.trim_start().len()),
        );
        (rest, previous) = (after, Some(token));
    }
    starts.into_iter()
}

fn begins_another_game(previous: Option<Token<'_>>, token: Token<'_>) -> bool {
    match previous {
        None | Some(Token::Tag(..)) => false,
        Some(Token::Score(_)) => true,
        Some(_) => matches!(token, Token::Tag(..)),
    }
}

fn at_line(error: RecordError, so_far: &str) -> RecordError {
    match error {
        RecordError::Damaged(cause) => {
            RecordError::Damaged(format!("line {}: {cause}", so_far.lines().count()))
        }
        other => other,
    }
}

#[derive(Default)]
struct GameText {
    size: Option<Size>,
    stones: Vec<Entry>,
    /// The stones, choices and fillers so far. A number counts two of them.
    written: usize,
    has_chosen: bool,
    is_swapped: bool,
    score: Option<GameResult>,
}

impl GameText {
    fn read(&mut self, token: Token<'_>) -> Result<(), RecordError> {
        let damaged = |cause: String| Err(RecordError::Damaged(cause));
        let due = self.written / 2 + 1;
        match token {
            Token::Tag(name, value) => return self.read_tag(name, value),
            Token::Number(number)
                if number.parse() == Ok(due) && self.written.is_multiple_of(2) =>
            {
                return Ok(());
            }
            Token::Number(_) => {
                return damaged(format!(
                    "a move is missing or doubled near number {due}; save the file again"
                ));
            }
            Token::Score(score)
                if score.zip(self.score).is_some_and(|(last, tagged)| last != tagged) =>
            {
                return damaged(
                    "the closing result differs from the `Result` tag; mend one of them".into(),
                );
            }
            Token::Score(score) => self.score = score.or(self.score),
            Token::Stone(attempt) => push(&mut self.stones, Entry::Stone(attempt)),
            Token::Choice(colour) => {
                // The second player chooses after three stones, and the opener after five.
                self.is_swapped = match (self.stones.len(), self.has_chosen) {
                    (3, false) => colour == Player::FIRST,
                    (5, false) => colour == Player::SECOND,
                    _ => {
                        return damaged(
                            "a colour is chosen once, after the third or the fifth stone".into(),
                        );
                    }
                };
                self.has_chosen = true;
            }
            Token::Filler => {}
            Token::Unknown(word) => {
                return damaged(format!(
                    "`{word:.20}` is not a point such as `h8`, nor `black`, `white`, `--` or a result"
                ));
            }
        }
        self.written += 1;
        Ok(())
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<(), RecordError> {
        let unsupported = |what: &str| {
            Err(RecordError::Unsupported(format!(
                "this is a game of {what}, and only PlayOK's Gomoku is read in this format"
            )))
        };
        match name.to_ascii_lowercase().as_str() {
            "result" => {
                self.score =
                    SCORES.iter().find(|(score, _)| *score == value).and_then(|score| score.1)
            }
            // Sites that name the game also have boards and letters of their own.
            "game" | "variant" => {
                return unsupported(rule_names::other_game(value).unwrap_or("another site"));
            }
            "gametype" => {
                let mut numbers = value.split(',').map(|number| number.trim().parse().ok());
                if numbers.next() != Some(Some(GOMOKU)) {
                    return unsupported("another kind");
                }
                self.size = numbers.next().flatten().and_then(|side| Size::new(side, side));
            }
            _ => {}
        }
        Ok(())
    }
}

/// PlayOK's number for it, in `GameType`. The board's side follows.
const GOMOKU: usize = 61;

/// The name and value of the `[Name "value"]` that begins the text, and what follows it.
pub fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let rest = text.strip_prefix('[')?;
    let (name, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let rest = rest.trim_start().strip_prefix('"')?;
    // A value is short, and without this bound a file of unclosed tags would take quadratic time.
    let length = rest.as_bytes().windows(2).take(1024).position(|pair| pair == b"\"]")?;
    Some((name, &rest[..length], &rest[length + 2..]))
}

fn split_token(text: &str) -> Option<(Token<'_>, &str)> {
    // Files that were joined into one may each bring a byte-order mark.
    let text = text.trim_start_matches(|next: char| next.is_whitespace() || next == '\u{feff}');
    let mut characters = text.chars();
    let (first, (digits, after_digits)) = (characters.next()?, split_digits(text));
    let words = [
        ("--", Token::Filler),
        ("black", Token::Choice(Player::FIRST)),
        ("white", Token::Choice(Player::SECOND)),
    ];
    let mut words =
        words.into_iter().chain(SCORES.map(|(score, result)| (score, Token::Score(result))));
    Some(if let Some((name, value, rest)) = split_tag(text) {
        (Token::Tag(name, value), rest)
    } else if let Some(found) =
        words.find_map(|(word, token)| Some((token, strip_word(text, word)?)))
    {
        found
    } else if let Some(rest) = after_digits.strip_prefix('.').filter(|_| !digits.is_empty()) {
        (Token::Number(digits), rest)
    } else if let Ok((col, row, rest)) = split_point(first, characters.as_str()) {
        (Token::Stone(Attempt::at(row, col)), rest)
    } else {
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        (Token::Unknown(word), rest)
    })
}
