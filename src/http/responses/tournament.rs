//! A tournament and its rounds, as answers give them.

use serde::Serialize;
use utoipa::ToSchema;

use super::{OpeningWord, Time};
use crate::{
    engine::Rules,
    notation::{ResolvedRules, Word},
    session::{GameCreated, GameId, Name, TimeControl, TournamentId, UserId},
    tournament::{self, Format, Pairing, Stage, Tournament},
};

pub type FormatWord = Word<Format>;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentStatus)]
enum Status {
    Open,
    Running,
    Finished,
    Cancelled,
}

/// What each game of a tournament is like.
#[derive(Serialize, ToSchema)]
struct TournamentGame {
    #[schema(required, value_type = ResolvedRules)]
    rules: Option<ResolvedRules>,
    #[schema(required)]
    clock: Option<TournamentClock>,
    #[schema(required)]
    move_ms: Option<i64>,
    #[schema(required)]
    first_move_ms: Option<i64>,
    #[schema(required)]
    opening: Option<OpeningWord>,
    rated: bool,
}

#[derive(Serialize, ToSchema)]
struct TournamentClock {
    initial_ms: i64,
    increment_ms: i64,
    /// It is left out when it is 0.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    delay_ms: Option<i64>,
}

/// A tournament without its standings.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary {
    /// Whoever knows it can watch and join.
    #[schema(value_type = String)]
    id: TournamentId,
    /// Grows with each change.
    version: usize,
    #[schema(value_type = String)]
    name: Name,
    format: FormatWord,
    /// How many are planned. Where the organiser named no number, it is null until the start.
    #[schema(required)]
    rounds: Option<usize>,
    legs: usize,
    game: TournamentGame,
    #[schema(required)]
    starts_at: Option<Time>,
    pause_ms: i64,
    listed: bool,
    /// Null if the admin key made it, or once they are erased.
    #[schema(required, value_type = Option<String>)]
    organiser: Option<UserId>,
    status: Status,
    /// The latest round that has begun, or 0.
    round: usize,
    /// Null during a round, after the end, and while it waits for its organiser.
    #[schema(required)]
    next_round_at: Option<Time>,
    /// How many have joined and not withdrawn.
    players: usize,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentBody {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// By `points`, then `buchholz`, then `berger`.
    standings: Vec<Standing>,
}

#[derive(Serialize, ToSchema)]
struct Standing {
    /// Players who are equal in all three numbers share one.
    rank: usize,
    /// Null once they are erased.
    #[schema(required, value_type = Option<String>)]
    user: Option<UserId>,
    #[schema(required, value_type = Option<String>)]
    name: Option<Name>,
    points: f64,
    /// The sum of their opponents' points.
    buchholz: f64,
    /// Over their games, the sum of their points in it times that opponent's total.
    berger: f64,
    withdrawn: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Round)]
pub struct RoundBody {
    pairings: Vec<PairingBody>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pairing)]
struct PairingBody {
    /// Who begins the first game. Null once they are erased.
    #[schema(required, value_type = Option<String>)]
    first: Option<UserId>,
    /// Null in a bye, too.
    #[schema(required, value_type = Option<String>)]
    second: Option<UserId>,
    /// True in a bye, and otherwise left out.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    bye: Option<bool>,
    /// The ids of its games so far. A bye or a forfeit has none.
    #[schema(value_type = Vec<String>)]
    games: Vec<GameId>,
    /// Those of `first` and `second`, once the pairing is over.
    #[schema(required, value_type = Option<Vec<f64>>, min_items = 2, max_items = 2)]
    points: Option<[f64; 2]>,
}

impl TournamentGame {
    fn new(GameCreated { rules, clock, terms, .. }: &GameCreated) -> Self {
        Self {
            rules: Rules::try_from(*rules).ok().as_ref().map(ResolvedRules::from),
            clock: clock.map(|TimeControl { initial_ms, increment_ms, delay_ms }| {
                TournamentClock {
                    initial_ms,
                    increment_ms,
                    delay_ms: Some(delay_ms).filter(|&delay| delay > 0),
                }
            }),
            move_ms: terms.move_ms,
            first_move_ms: terms.first_move_ms,
            opening: terms.opening.map(|rule| Word(rule.0)),
            rated: terms.is_rated,
        }
    }
}

impl TournamentSummary {
    pub fn new(tournament: &Tournament) -> Self {
        let settings = &tournament.settings;
        Self {
            id: tournament.id,
            version: tournament.version,
            name: settings.name.clone(),
            format: Word(settings.format),
            rounds: settings.rounds,
            legs: settings.legs,
            game: TournamentGame::new(&settings.game),
            starts_at: settings.starts_at.map(Time),
            pause_ms: settings.pause_ms,
            listed: settings.is_listed,
            organiser: tournament.organiser.clone(),
            status: match tournament.stage {
                Stage::Open => Status::Open,
                Stage::Pause { .. } | Stage::Round => Status::Running,
                Stage::Finished { .. } => Status::Finished,
                Stage::Cancelled { .. } => Status::Cancelled,
            },
            round: tournament.shown_rounds().len(),
            next_round_at: tournament.next_round_at().map(Time),
            players: tournament.entrants.iter().filter(|entrant| !entrant.is_withdrawn).count(),
        }
    }
}

impl TournamentBody {
    pub fn new(tournament: &Tournament) -> Self {
        let row = |tournament::Standing { rank, entrant, points, buchholz, berger }| Standing {
            rank,
            user: entrant.user.clone(),
            name: entrant.name.clone(),
            points,
            buchholz,
            berger,
            withdrawn: entrant.is_withdrawn,
        };
        let standings = tournament.standings().into_iter().map(row).collect();
        Self { summary: TournamentSummary::new(tournament), standings }
    }
}

impl RoundBody {
    /// `round` counts from 0. None if it has not begun.
    pub fn new(tournament: &Tournament, round: usize) -> Option<Self> {
        let user = |place: usize| tournament.entrants[place].user.clone();
        let pairings =
            tournament.shown_rounds().get(round)?.iter().enumerate().map(|(board, pairing)| {
                let (first, second, bye) = match *pairing {
                    Pairing::Bye(player) => (user(player), None, Some(true)),
                    Pairing::Games([first, second], _) => (user(first), user(second), None),
                };
                let points = tournament.points_in(pairing).filter(|_| pairing.is_over());
                PairingBody { first, second, bye, games: tournament.games_of(round, board), points }
            });
        Some(Self { pairings: pairings.collect() })
    }
}
