//! Writes a game as SGF. Properties that begin with `X` are our own, and other programs pass over them.

use std::fmt::Write;

use super::{colour, result, stones::LETTERS};
use crate::{
    engine::Size,
    notation::{Export, ResolvedRules, record::rule_names},
};

pub fn write(game: &Export, size: Size) -> Option<String> {
    let (rows, cols) = (size.rows(), size.cols());
    if rows.max(cols) > LETTERS.len() {
        return None;
    }
    let sides = if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") };
    let rules = match rule_names::write(&game.rules) {
        Some(name) => name.to_owned(),
        None => serde_json::to_string(&ResolvedRules::from(&game.rules)).ok()?,
    };
    let mut text = format!("(;FF[4]GM[4]SZ[{sides}]RU[{rules}]");
    text.extend(game.rules.passes().then_some("XP[1]"));
    text.extend(game.opening.map(|rule| format!("XO[{}]", <&str>::from(rule))));
    text.extend((!game.names.is_empty()).then_some("CA[UTF-8]"));
    for (player, name) in &game.names {
        _ = write!(
            text,
            "P{}[{}]",
            colour(*player),
            name.replace('\\', "\\\\").replace(']', "\\]")
        );
    }
    text.extend(game.date.iter().map(|date| format!("DT[{date}]")));
    if let Some((initial_ms, increment_ms)) = game.clock {
        _ = write!(text, "TM[{}]", seconds(initial_ms));
        text.extend((increment_ms > 0).then(|| format!("OT[{} fischer]", seconds(increment_ms))));
    }
    text.extend(game.result.map(result::write));
    text.push('\n');
    for (index, ply) in game.plies.iter().enumerate() {
        let places = ply.stone().into_iter().flat_map(|stone| [stone.point.col, stone.point.row]);
        let point =
            String::from_iter(places.map(|place| char::from(LETTERS.as_bytes()[place as usize])));
        _ = write!(text, ";{}[{point}]", colour(ply.player()));
        text.extend(game.times.get(index).map(|&time| format!("XT[{}]", seconds(time))));
    }
    Some(text + ")\n")
}

fn seconds(milliseconds: i64) -> f64 {
    milliseconds as f64 / 1000.0
}
