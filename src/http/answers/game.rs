//! A game, as JSON or drawn for a terminal.

use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::{JSON, VerdictBody, with_type};
use crate::{
    engine::{Board, Player},
    http::extract::Format,
    notation::{PlayerNumber, ResolvedRules, Stone, Word, draw, symbol},
    session::{Bot, Proposal, Secret, View},
    store::GameId,
};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Access {
    Open,
    Seats,
}

pub type AccessWord = Word<Access>;

/// The players who want a draw or an undo.
#[derive(ToSchema)]
pub(super) struct Offers {
    pub(super) draw: Vec<PlayerNumber>,
    pub(super) undo: Vec<PlayerNumber>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Clock {
    initial_ms: i64,
    increment_ms: i64,
    /// One number a player, as of this answer.
    remaining_ms: [i64; 2],
    #[schema(required)]
    running: Option<PlayerNumber>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Seat {
    player: PlayerNumber,
    /// Send it as `Authorization: Bearer TOKEN`.
    #[schema(value_type = String)]
    token: Secret,
}

#[derive(ToSchema)]
#[schema(as = Game)]
pub struct GameBody {
    /// 128 random bits. In an open game, whoever knows it may move.
    #[schema(value_type = String)]
    pub(super) id: GameId,
    pub(super) rules: ResolvedRules,
    /// Starts at 0, and grows by exactly 1 with each change.
    pub(super) version: u32,
    pub(super) move_count: usize,
    #[schema(required)]
    pub(super) last_move: Option<Stone>,
    /// Rows of players, with 0 for an empty cell. Null above 1,024 cells and when unbounded.
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    pub(super) board: Option<Board>,
    #[serde(flatten)]
    pub(super) verdict: VerdictBody,
    pub(super) access: AccessWord,
    /// Play starts when this is 0.
    pub(super) open_seats: usize,
    pub(super) offers: Offers,
    #[schema(required)]
    pub(super) clock: Option<Clock>,
    #[schema(required)]
    pub(super) bot: Option<Bot>,
    /// Your seat. Only creation and `join` answer with it.
    #[schema(nullable = false)]
    pub(super) seat: Option<Seat>,
    /// What others need to `join`. Only creation answers with it.
    #[schema(nullable = false, value_type = Option<String>)]
    pub(super) invite: Option<Secret>,
    /// The moves that this request made. Only `move` answers with it.
    #[schema(nullable = false)]
    pub(super) played: Option<Vec<Stone>>,
}

impl GameBody {
    pub fn new(id: GameId, view: View) -> Self {
        let wanting =
            |proposal| view.offers.players(proposal, &view.rules).map(PlayerNumber).collect();
        Self {
            id,
            rules: (&view.rules).into(),
            version: view.version,
            move_count: view.move_count,
            last_move: view.last_move.as_ref().map(Stone::from),
            verdict: VerdictBody::new(&view.verdict, view.result),
            access: Word(view.open_seats.map_or(Access::Open, |_| Access::Seats)),
            open_seats: view.open_seats.unwrap_or(0),
            offers: Offers { draw: wanting(Proposal::Draw), undo: wanting(Proposal::Undo) },
            clock: view.clock.map(|clock| Clock {
                initial_ms: clock.control.initial_ms,
                increment_ms: clock.control.increment_ms,
                remaining_ms: clock.remaining,
                running: view.running.map(PlayerNumber),
            }),
            bot: view.bot,
            seat: None,
            invite: None,
            board: view.board,
            played: None,
        }
    }

    pub fn with_played(self, played: Vec<Stone>) -> Self {
        Self { played: Some(played), ..self }
    }

    pub fn with_secrets(self, seat: Option<(Player, Secret)>, invite: Option<Secret>) -> Self {
        Self {
            seat: seat.map(|(player, token)| Seat { player: PlayerNumber(player), token }),
            invite,
            ..self
        }
    }

    pub fn answer(&self, format: Format) -> Response {
        match format {
            Format::Json => with_type(JSON, self.to_json()),
            Format::Text => self.text().into_response(),
        }
    }

    fn text(&self) -> String {
        let drawing = match (&self.board, self.last_move) {
            (Some(board), _) => draw(board),
            (None, None) => "The board is too large to draw, and empty.\n".into(),
            (None, Some(Stone { row, col, .. })) => {
                format!(
                    "The board is too large to draw. Move {} was [{row}, {col}].\n",
                    self.move_count
                )
            }
        };
        let mut lines = vec![self.verdict.sentence()];
        if self.open_seats > 0 {
            lines.push(format!("Free seats: {}.", self.open_seats));
        }
        for (players, what) in [(&self.offers.draw, "a draw"), (&self.offers.undo, "an undo")] {
            lines
                .extend(players.iter().map(|player| format!("{} wants {what}.", symbol(player.0))));
        }
        if let Some(Clock { remaining_ms, .. }) = self.clock {
            let [x, o] = remaining_ms.map(|time| time as f64 / 1000.0);
            lines.push(format!("Time left: X {x:.1} s, O {o:.1} s."));
        }
        lines.push(format!("Game {}, version {}.", self.id, self.version));
        lines.extend(
            self.seat
                .iter()
                .map(|seat| format!("Token for {}: {}", seat.player.0, seat.token.reveal())),
        );
        lines.extend(self.invite.iter().map(|invite| format!("Invite: {}", invite.reveal())));
        drawing + &lines.join("\n") + "\n"
    }
}
