//! A game, as answers give it.

use axum::{
    http::{HeaderValue, header::CACHE_CONTROL},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Stone, json, time::Time};
use crate::{
    engine::{Board, Move, Player},
    judge::{ForbiddenWord, VerdictBody},
    notation::{PlayerNumber, ResolvedRules, Word},
    session::{
        self, Access, GameId, JoinCode, Metadata, Name, Secret, Source, TournamentId, UserId, View,
    },
};

mod opening;
mod text;

use opening::OpeningState;
pub use opening::{ChoiceWord, OpeningWord};

/// How the client wants a game shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

pub type AccessWord = Word<Access>;
type SourceWord = Word<Source>;

/// The players who want a draw, an undo or a rematch.
#[derive(Serialize, ToSchema)]
struct Offers {
    draw: Vec<PlayerNumber>,
    undo: Vec<PlayerNumber>,
    rematch: Vec<PlayerNumber>,
}

#[derive(Serialize, ToSchema)]
struct Clock {
    initial_ms: i64,
    increment_ms: i64,
    /// So much of each turn is free. It is left out when it is 0.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    delay_ms: Option<i64>,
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
    /// Send it as `Authorization: Bearer TOKEN`. It is null for a user, whose own credential acts for the seat.
    #[schema(required, value_type = Option<String>)]
    token: Option<Secret>,
}

/// Who has a seat.
#[derive(Serialize, ToSchema)]
struct Participant {
    player: PlayerNumber,
    #[schema(required, value_type = Option<String>)]
    user: Option<UserId>,
    #[schema(required, value_type = Option<String>)]
    name: Option<Name>,
    /// In a rated game, theirs as they sat down. It is null once they are erased.
    #[schema(value_type = Option<f64>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<Option<f64>>,
}

#[derive(Serialize, ToSchema)]
struct GameTournament {
    #[schema(value_type = String)]
    id: TournamentId,
    /// From 1.
    round: usize,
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
    /// The version at which a move was last made or taken back.
    position: u32,
    /// Passes count too.
    move_count: usize,
    /// How many stones were given at creation.
    setup: u32,
    /// How many of the first stones cannot be taken back: those of a `board`, or of an opening.
    fixed_stones: usize,
    /// Null after a pass.
    #[schema(required)]
    last_move: Option<Stone>,
    /// Rows of players, with 0 for an empty cell. Null above 1,024 cells and when unbounded.
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    #[serde(serialize_with = "crate::judge::rows_of_numbers")]
    board: Option<Board>,
    #[serde(flatten)]
    verdict: VerdictBody,
    /// After a `forbidden_move`, its kind.
    #[schema(required)]
    forbidden: Option<ForbiddenWord>,
    /// Who resigned, aborted or ran out of time.
    #[schema(required)]
    ended_by: Option<PlayerNumber>,
    access: AccessWord,
    /// The taken seats, in order. An open game has none.
    players: Vec<Participant>,
    /// Play starts when this is 0.
    open_seats: usize,
    /// Whether a seat can still call the game off.
    abortable: bool,
    offers: Offers,
    /// The id of the next game, once all have offered a rematch.
    #[schema(required, value_type = Option<String>)]
    rematch: Option<GameId>,
    #[schema(required)]
    opening: Option<OpeningState>,
    /// True if it cannot be aborted or taken back once it has started, and a missed first turn loses. Otherwise left out.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    official: Option<bool>,
    #[schema(required)]
    clock: Option<Clock>,
    /// When the running clock reaches zero. Unlike `remaining_ms`, it is still right in an answer that comes late.
    #[schema(required)]
    clock_deadline: Option<Time>,
    #[schema(required)]
    bot: Option<Bot>,
    /// The limit on every turn.
    #[schema(required)]
    move_ms: Option<i64>,
    /// The limit on each player's first turn.
    #[schema(required)]
    first_move_ms: Option<i64>,
    /// When one of those limits, or a quick match's wait, will end the game.
    #[schema(required)]
    deadline: Option<Time>,
    created_at: Time,
    updated_at: Time,
    /// What the creator gave. Anyone who can watch can read it.
    #[schema(required, value_type = Option<HashMap<String, Value>>)]
    metadata: Option<Metadata>,
    /// How the game came about. Only the server sets it, and it is left out where a host made the game.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<SourceWord>,
    /// True if it counts for ratings, and otherwise left out.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    rated: Option<bool>,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament: Option<GameTournament>,
    /// In a challenge, the user that it is for. It is null once they are erased.
    #[schema(value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    challenge: Option<Option<UserId>>,
    /// How long a challenge or a quick match waits, where that is not the usual minute.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    wait_ms: Option<i64>,
    /// In a quick match that was aborted while it waited, the game in which its users now sit.
    #[schema(nullable = false, value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to: Option<GameId>,
    /// Your seat. A request that takes one answers with it, and so do a user's list and a read with its credential.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    /// What others need to `join`. Only creation answers with it.
    #[schema(nullable = false, value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<Secret>,
    /// What others send to `POST /join`, within an hour. Only creation with `code` answers with it.
    #[schema(nullable = false, value_type = Option<String>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    join_code: Option<JoinCode>,
    /// The stones that this request placed. Only `move` and `pass` answer with it.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Vec<Stone>>,
}

impl GameBody {
    pub fn new(id: GameId, view: View) -> Self {
        let numbers = |players: Vec<Player>| players.into_iter().map(PlayerNumber).collect();
        let participant = |session::Participant { player, user, name, rating }| Participant {
            player: PlayerNumber(player),
            user,
            name,
            rating: view.terms.is_rated.then_some(rating),
        };
        Self {
            id,
            rules: (&view.rules).into(),
            version: view.version,
            position: view.position,
            move_count: view.move_count,
            setup: view.setup,
            last_move: view.last_move.as_ref().map(Stone::from),
            verdict: VerdictBody::new(&view.verdict, view.result),
            access: Word(view.open_seats.map_or(Access::Open, |_| Access::Seats)),
            open_seats: view.open_seats.unwrap_or(0),
            forbidden: view.forbidden.map(Word),
            ended_by: view.ended_by.map(PlayerNumber),
            players: view.participants.into_iter().map(participant).collect(),
            offers: Offers {
                draw: numbers(view.draw_offers),
                undo: numbers(view.undo_offers),
                rematch: numbers(view.rematch_offers),
            },
            rematch: view.rematch,
            opening: view.opening.map(OpeningState::from),
            official: view.terms.is_official.then_some(true),
            move_ms: view.terms.move_ms,
            first_move_ms: view.terms.first_move_ms,
            deadline: view.limit_at.map(Time),
            created_at: Time(view.created_at),
            updated_at: Time(view.updated_at),
            metadata: view.terms.metadata,
            clock: view.clock.map(|clock| Clock {
                initial_ms: clock.control.initial_ms,
                increment_ms: clock.control.increment_ms,
                delay_ms: Some(clock.control.delay_ms).filter(|&delay| delay > 0),
                remaining_ms: clock.remaining,
                running: clock.running.map(PlayerNumber),
            }),
            abortable: view.is_abortable,
            fixed_stones: view.fixed_stones,
            clock_deadline: view.flag_at.map(Time),
            bot: view.bot.map(|bot| Bot {
                player: PlayerNumber(bot.player),
                level: bot.level.number().into(),
            }),
            source: view.source.map(Word),
            rated: view.terms.is_rated.then_some(true),
            tournament: view
                .terms
                .tournament
                .map(|it| GameTournament { id: it.id, round: it.round }),
            challenge: view.terms.is_challenge.then_some(view.challenged),
            wait_ms: view.terms.wait_ms,
            moved_to: view.moved_to,
            seat: None,
            invite: None,
            join_code: None,
            board: view.board,
            played: None,
        }
    }

    /// As a user's list has it.
    pub fn for_user(id: GameId, view: View, user: &UserId) -> Self {
        let own = view.player_of(user);
        Self::new(id, view).with_seat(own, None)
    }

    pub fn with_played(self, played: &[Move]) -> Self {
        Self { played: Some(played.iter().map(Stone::from).collect()), ..self }
    }

    pub fn with_seat(self, player: Option<Player>, token: Option<Secret>) -> Self {
        Self { seat: player.map(|player| Seat { player: PlayerNumber(player), token }), ..self }
    }

    pub fn with_invitations(self, invite: Option<Secret>, join_code: Option<JoinCode>) -> Self {
        Self { invite, join_code, ..self }
    }

    pub fn answer(&self, format: Format) -> Response {
        let mut response = match format {
            Format::Json => json(self),
            Format::Text => self.text().into_response(),
        };
        // Secrets come only with a seat.
        if self.seat.is_some() {
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        }
        response
    }
}
