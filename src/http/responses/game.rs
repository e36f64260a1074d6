//! A game, as JSON or drawn for a terminal.

use axum::response::{IntoResponse, Response};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{VerdictBody, json};
use crate::{
    engine::{Board, Move, Player},
    notation::{PlayerNumber, ResolvedRules, Stone, Word, draw, symbol},
    session::{Access, Secret, View},
    store::GameId,
};

/// How the client wants a game shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

pub type AccessWord = Word<Access>;

/// The players who want a draw or an undo.
#[derive(Serialize, ToSchema)]
struct Offers {
    draw: Vec<PlayerNumber>,
    undo: Vec<PlayerNumber>,
}

#[derive(Serialize, ToSchema)]
struct Clock {
    initial_ms: i64,
    increment_ms: i64,
    /// One number a player, as of this answer.
    remaining_ms: [i64; 2],
    #[schema(required)]
    running: Option<PlayerNumber>,
}

/// The computer, as one of the players.
#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Bot {
    player: PlayerNumber,
    #[schema(minimum = 1, maximum = 5)]
    level: u32,
}

#[derive(Serialize, ToSchema)]
struct Seat {
    player: PlayerNumber,
    /// Send it as `Authorization: Bearer TOKEN`.
    #[schema(value_type = String)]
    token: Secret,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameBody {
    /// 128 random bits. In an open game, whoever knows it may move.
    #[schema(value_type = String)]
    id: GameId,
    rules: ResolvedRules,
    /// Starts at the number of stones given at creation, and grows with each change. One request can raise it by more than 1.
    version: u32,
    move_count: usize,
    #[schema(required)]
    last_move: Option<Stone>,
    /// Rows of players, with 0 for an empty cell. Null above 1,024 cells and when unbounded.
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    #[serde(serialize_with = "rows_of_numbers")]
    board: Option<Board>,
    #[serde(flatten)]
    verdict: VerdictBody,
    access: AccessWord,
    /// Play starts when this is 0.
    open_seats: usize,
    offers: Offers,
    #[schema(required)]
    clock: Option<Clock>,
    #[schema(required)]
    bot: Option<Bot>,
    /// Your seat. Only creation and `join` answer with it.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    /// What others need to `join`. Only creation answers with it.
    #[schema(nullable = false, value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<Secret>,
    /// The moves that this request made. Only `move` answers with it.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Vec<Stone>>,
}

impl GameBody {
    pub fn new(id: GameId, view: View) -> Self {
        let numbers = |players: Vec<Player>| players.into_iter().map(PlayerNumber).collect();
        Self {
            id,
            rules: (&view.rules).into(),
            version: view.version,
            move_count: view.move_count,
            last_move: view.last_move.as_ref().map(Stone::from),
            verdict: VerdictBody::new(&view.verdict, view.result),
            access: Word(view.open_seats.map_or(Access::Open, |_| Access::Seats)),
            open_seats: view.open_seats.unwrap_or(0),
            offers: Offers { draw: numbers(view.draw_offers), undo: numbers(view.undo_offers) },
            clock: view.clock.map(|clock| Clock {
                initial_ms: clock.control.initial_ms,
                increment_ms: clock.control.increment_ms,
                remaining_ms: clock.remaining,
                running: clock.running.map(PlayerNumber),
            }),
            bot: view.bot.map(|bot| Bot {
                player: PlayerNumber(bot.player),
                level: bot.level.number().into(),
            }),
            seat: None,
            invite: None,
            board: view.board,
            played: None,
        }
    }

    pub fn with_played(self, played: &[Move]) -> Self {
        Self { played: Some(played.iter().map(Stone::from).collect()), ..self }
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
            Format::Json => json(self),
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

fn rows_of_numbers<S: Serializer>(board: &Option<Board>, serializer: S) -> Result<S::Ok, S::Error> {
    let numbers = |row: &[Option<Player>]| {
        Vec::from_iter(row.iter().map(|cell| cell.map_or(0, Player::number)))
    };
    board.as_ref().map(|board| Vec::from_iter(board.rows().map(numbers))).serialize(serializer)
}
