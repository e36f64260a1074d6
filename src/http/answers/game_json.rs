//! Writes a game as JSON. It answers every move, and a derived writer, which escapes each
//! field's name at run time, makes a move about 8% dearer.
//!
//! Each pattern lists every field, so a new one cannot be forgotten.

use std::io::Write;

use serde::Serialize;

use super::{GameBody, VerdictBody, game::Offers};
use crate::{
    engine::Player,
    notation::{ResolvedRules, Stone},
};

/// Writes `"name":value,` for each variable.
macro_rules! fields {
    ($json:ident: $($name:ident),+) => {
        $($json.text(concat!("\"", stringify!($name), "\":")).value($name).text(",");)+
    };
}

/// JSON in the making. Every item is followed by a comma, which `close` takes back.
struct Json(Vec<u8>);

impl Json {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn value(&mut self, value: &impl Serialize) -> &mut Self {
        // Neither a vector nor these plain values can fail.
        _ = serde_json::to_writer(&mut self.0, value);
        self
    }

    #[inline]
    fn close(&mut self, bracket: &str) {
        self.0.pop_if(|last| *last == b',');
        self.text(bracket);
    }

    fn stone(&mut self, Stone { row, col, player }: &Stone) {
        let json = self.text("{");
        fields!(json: row, col, player);
        json.close("},");
    }
}

impl GameBody {
    pub fn to_json(&self) -> Vec<u8> {
        let Self {
            id,
            rules,
            version,
            move_count,
            last_move,
            board,
            verdict,
            access,
            open_seats,
            offers,
            clock,
            bot,
            seat,
            invite,
            played,
        } = self;
        let ResolvedRules {
            rows,
            cols,
            unbounded,
            k,
            players,
            gravity,
            win,
            turns,
            misere,
            early_draw,
        } = rules;
        let VerdictBody { status, game_over, winner, end, lines, next, draw_inevitable } = verdict;
        let Offers { draw, undo } = offers;

        let cells = board.as_ref().map_or(0, |board| board.size().area());
        let mut json = Json(Vec::with_capacity(768 + 3 * cells));
        _ = write!(json.0, r#"{{"id":"{id}","rules":{{"#);
        fields!(json: rows, cols, unbounded, k, players, gravity, win, turns, misere, early_draw);
        json.close("},");
        fields!(json: version, move_count);
        match last_move {
            Some(stone) => json.text(r#""last_move":"#).stone(stone),
            None => _ = json.text(r#""last_move":null,"#),
        }
        if let Some(board) = board {
            json.text(r#""board":["#);
            for row in board.rows() {
                json.text("[");
                for cell in row {
                    json.value(&cell.map_or(0, Player::number)).text(",");
                }
                json.close("],");
            }
            json.close("],");
        } else {
            json.text(r#""board":null,"#);
        }
        fields!(json: status, game_over, winner, end, lines, next, draw_inevitable, access, open_seats);
        json.text(r#""offers":{"#);
        fields!(json: draw, undo);
        json.close("},");
        fields!(json: clock, bot);
        if let Some(seat) = seat {
            fields!(json: seat);
        }
        if let Some(invite) = invite {
            fields!(json: invite);
        }
        if let Some(played) = played {
            json.text(r#""played":["#);
            played.iter().for_each(|stone| json.stone(stone));
            json.close("],");
        }
        json.close("}");
        json.0
    }
}
