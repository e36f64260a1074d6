//! A game, drawn for a terminal.

use super::{Clock, GameBody, OpeningState, Seat, Stone};
use crate::{
    engine::Player,
    judge::VerdictBody,
    notation::{End, Word, draw, symbol},
};

impl GameBody {
    pub(super) fn text(&self) -> String {
        let drawing = match (&self.board, self.last_move) {
            (Some(board), _) => draw(board),
            (None, None) if self.move_count > 0 => "The board is too large to draw.\n".into(),
            (None, None) => "The board is too large to draw, and empty.\n".into(),
            (None, Some(Stone { row, col, .. })) => {
                format!(
                    "The board is too large to draw. Move {} was [{row}, {col}].\n",
                    self.move_count
                )
            }
        };
        let mut lines = vec![self.verdict.sentence()];
        if self.move_count > 0 && self.last_move.is_none() {
            lines.push(format!("Move {} was a pass.", self.move_count));
        }
        if self.open_seats > 0 {
            lines.push(format!("Free seats: {}.", self.open_seats));
        }
        lines.extend(self.players.iter().filter_map(|seat| {
            Some(format!("{} is {}.", symbol(seat.player.0), seat.name.as_ref()?.as_str()))
        }));
        lines.extend(self.opening.as_ref().and_then(OpeningState::sentence));
        let offers = &self.offers;
        for (players, what) in
            [(&offers.draw, "a draw"), (&offers.undo, "an undo"), (&offers.rematch, "a rematch")]
        {
            lines
                .extend(players.iter().map(|player| format!("{} wants {what}.", symbol(player.0))));
        }
        if let Some(Clock { remaining_ms, .. }) = self.clock {
            let [x, o] = remaining_ms.map(|time| time as f64 / 1000.0);
            lines.push(format!("Time left: X {x:.1} s, O {o:.1} s."));
        }
        lines.push(format!("Game {}, version {}.", self.id, self.version));
        lines.extend(self.rematch.map(|id| format!("The rematch is game {id}.")));
        lines.extend(self.seat.iter().map(|Seat { player, token }| match token {
            Some(token) => format!("Token for {}: {}", player.0, token.reveal()),
            None => format!("You are {}.", player.0),
        }));
        lines.extend(self.invite.iter().map(|invite| format!("Invite: {}", invite.reveal())));
        lines.extend(self.join_code.iter().map(|code| format!("Join code: {}", code.reveal())));
        drawing + &lines.join("\n") + "\n"
    }
}

impl VerdictBody {
    fn sentence(&self) -> String {
        let name = |player: Player| format!("{} ({player})", symbol(player));
        let Some(Word(end)) = self.end else {
            let mover = self.next.map_or("Anyone".into(), |next| name(next.0));
            let outlook = if self.draw_inevitable { " Nobody can make a line." } else { "" };
            return format!("{mover} to move.{outlook}");
        };
        let result = self.winner.map_or("Draw".into(), |winner| format!("{} wins", name(winner.0)));
        let cause = match end {
            End::Line => {
                let lines =
                    self.lines.iter().map(|line| format!("{:?} to {:?}", line.from.0, line.to.0));
                format!("a line from {}", Vec::from_iter(lines).join(" and from "))
            }
            End::ForbiddenMove => "X made a forbidden move".into(),
            End::Resignation => "the other resigned".into(),
            End::Aborted => return "The game was called off.".into(),
            End::Timeout if self.winner.is_none() => "time ran out when nobody could win".into(),
            End::Timeout => "the other ran out of time".into(),
            End::Adjudication => "the operator so ruled".into(),
            End::Passes => "both passed".into(),
            End::Agreement => "all agreed".into(),
            End::FullBoard => "the board is full".into(),
            End::DeadPosition => "nobody can make a line".into(),
        };
        format!("{result}: {cause}.")
    }
}
