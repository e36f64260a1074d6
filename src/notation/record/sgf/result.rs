//! A game's result: SGF's own `RE`, and our `XE` for the ends that it has no word for.

use super::colour;
use crate::{
    engine::Player,
    notation::{End, GameResult},
};

/// `Void`, `?` and anything else unknown state no result.
pub fn read(text: &str) -> Option<GameResult> {
    let text = text.to_ascii_lowercase();
    let (side, cause) = text.split_once('+').unwrap_or((&text, ""));
    let winner = match side.trim() {
        "b" | "black" => Some(Player::FIRST),
        "w" | "white" => Some(Player::SECOND),
        "0" | "d" | "draw" => None,
        _ => return None,
    };
    let end = match cause.trim() {
        "r" | "resign" | "resignation" => Some(End::Resignation),
        "t" | "time" => Some(End::Timeout),
        _ => None,
    };
    Some(GameResult { winner, end })
}

pub fn write(GameResult { winner, end }: GameResult) -> String {
    match (winner.map(colour), end) {
        (Some(winner), Some(End::Resignation)) => format!("RE[{winner}+R]"),
        (Some(winner), Some(End::Timeout)) => format!("RE[{winner}+T]"),
        (_, Some(End::Aborted)) => "RE[Void]XE[aborted]".into(),
        (winner, end) => {
            let result = winner.map_or("0".into(), |winner| format!("{winner}+"));
            let end = end.map(|end| format!("XE[{}]", <&str>::from(end)));
            format!("RE[{result}]{}", end.unwrap_or_default())
        }
    }
}
