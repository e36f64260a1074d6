//! `POST /games`

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::settings::{NewBot, NewClock, PairedUser, PlayAs};
use crate::{
    engine::{Game, Player},
    http::{
        app::App,
        error::{Code, Problem},
        extract::{Clearance, ClientAddress, Credential, LargeBody},
        middleware::Permission,
        responses::{AccessWord, Format, GameBody, OpeningWord},
        routes::route::{BOARD, BODY, MOVE, Route},
    },
    judge::{Object, Work, move_list},
    notation::{LettersWord, Marks, MoveList, Word, WrittenBoard, WrittenRules, whole},
    session::{
        Access, Applicant, GameCreated, GameSettings, Holder, Metadata, Name, Secret, Session,
        SettingsError, StoredOpening, Terms, UserId, now,
    },
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(create_game), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(BOARD)
            .refusing(MOVE)
            .refusing(&[
                Code::UnreachableBoard,
                Code::MoveLimit,
                Code::Unsupported,
                Code::StoreUnavailable,
                Code::Banned,
                Code::GuestsUnrated,
            ]),
    ]
}

const MAX_SETUP: usize = 10_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "gomoku"})))]
#[schema(as = NewGame)]
pub struct CreateRequest {
    rules: Option<WrittenRules>,
    /// Up to 10,000 moves to start from.
    moves: Option<MoveList>,
    letters: Option<LettersWord>,
    /// In place of `moves`, up to 10,000 stones to start from. They cannot be taken back.
    board: Option<WrittenBoard>,
    marks: Option<Marks>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// In an `open` game, the default, whoever knows the id may act. With `seats`, the id only lets you watch.
    access: Option<AccessWord>,
    /// The creator's seat. The default is the first free one.
    play_as: Option<PlayAs>,
    /// The one user who may take the other seat. It needs a user's credential, and the game has no invite.
    challenge: Option<String>,
    /// How long a challenge waits for an answer. The default is a day.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    wait_ms: Option<i64>,
    /// What the others see the creator as.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// With the admin key, the users who take all the seats, in order.
    #[schema(value_type = Option<Vec<PairedUser>>)]
    users: Option<Vec<Object<PairedUser>>>,
    /// True asks for a `join_code`, to read out in place of the invite.
    code: Option<bool>,
    opening: Option<OpeningWord>,
    /// For two people, with `clock` or `move_ms`. Once both are seated the clock runs, a missed first turn
    /// loses, and there is no abort, undo, claim or rematch.
    official: Option<bool>,
    /// With `users`, true counts the game for ratings. It needs a preset's rules, and no set-up.
    rated: Option<bool>,
    /// The limit on every turn of a seated game. Missing it loses, or with more than two players aborts the game.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    move_ms: Option<i64>,
    /// The limit on each player's first turn in a seated game. Missing a first turn aborts the game.
    #[schema(minimum = 1, maximum = 31_536_000_000_i64)]
    #[serde(default, deserialize_with = "whole::optional")]
    first_move_ms: Option<i64>,
    /// Any object of up to 2 KiB, which the game then shows to all who can watch.
    #[schema(value_type = Option<HashMap<String, Value>>)]
    metadata: Option<Box<RawValue>>,
    #[schema(value_type = Option<NewClock>)]
    clock: Option<Object<NewClock>>,
    #[schema(value_type = Option<NewBot>)]
    bot: Option<Object<NewBot>>,
}

/// Start a game.
///
/// With a user's credential, the creator of a seated game sits as that user.
#[utoipa::path(
    post, path = "/games", tag = "games", request_body = Option<CreateRequest>,
    responses((
        status = CREATED, description = "The new game. A seated one comes with `seat` and `invite`.",
        body = GameBody,
        headers(("Location" = String, description = "The game's path.")),
    )),
)]
async fn create_game(
    State(app): State<App>,
    format: Format,
    credential: Credential,
    clearance: Clearance,
    address: ClientAddress,
    body: LargeBody,
) -> Result<Response, Problem> {
    let (requester, user) = (credential.requester(address), credential.user()?);
    let host = user.clone();
    let read = move |body: LargeBody| {
        let request: CreateRequest = body.parse()?;
        if request.users.is_some() {
            clearance.require_admin()?;
        } else if request.rated == Some(true) {
            let remedy = "only the server pairs a rated game; use POST /match, or `users` with the admin key";
            return Err(Problem::new(Code::InvalidRequest, remedy).at("/rated"));
        }
        request.read(host)
    };
    let new = body.work_on(&app.workers, read).await?;
    let created = match new.session.challenged().zip(user) {
        Some((challenged, user)) => {
            app.games.challenge(new.created, &user, challenged, &requester).await?
        }
        None => {
            app.games
                .create(new.created, new.session, new.wants_code, |_, _| (), &requester)
                .await?
        }
    };
    let id = created.id;
    let game = GameBody::new(id, created.view)
        .with_seat(new.seat, new.token)
        .with_invitations(new.invite, created.code);
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/games/{id}"))], game.answer(format))
        .into_response())
}

/// A game that is ready to be stored, and what only its creator is told.
struct NewGame {
    created: GameCreated,
    session: Session,
    wants_code: bool,
    seat: Option<Player>,
    token: Option<Secret>,
    invite: Option<Secret>,
}

impl NewGame {
    fn without_host(created: GameCreated) -> Result<Self, Problem> {
        let session = Session::start(&created)?;
        Ok(Self { created, session, wants_code: false, seat: None, token: None, invite: None })
    }
}

impl CreateRequest {
    fn read(mut self, user: Option<UserId>) -> Result<Work<NewGame>, Problem> {
        let rules = self.rules.take().unwrap_or_default();
        let moves = self.moves.take().map(|moves| move_list(moves, self.letters, self.total));
        match (moves.transpose()?, self.board.take()) {
            (Some(_), Some(_)) => {
                Err(Problem::new(Code::InvalidRequest, "give `moves` or `board`, not both")
                    .at("/board"))
            }
            (moves, None) => {
                let position = moves.unwrap_or_default().play(rules.resolve()?, MAX_SETUP)?;
                self.start_from(position, false, user).map(Work::Done)
            }
            (None, Some(board)) => {
                let (rules, board) = board.resolve(rules, self.marks.as_ref())?;
                let stones = board.cells().iter().flatten().count();
                if stones > MAX_SETUP {
                    let remedy = "a game starts from up to 10,000 stones; send a board with fewer";
                    return Err(Problem::new(Code::MoveLimit, remedy).at("/board"));
                }
                Work::reaching(rules, board, move |reached| {
                    self.start_from(reached?.into_game(rules)?, stones > 0, user)
                })
            }
        }
    }

    fn start_from(
        self,
        position: Game,
        is_setup_fixed: bool,
        user: Option<UserId>,
    ) -> Result<NewGame, Problem> {
        let settings = GameSettings {
            position,
            clock: self.clock.map(|Object(clock)| clock.into()),
            bot: self.bot.map(|Object(bot)| bot.try_into()).transpose()?,
            terms: Terms {
                metadata: self.metadata.as_deref().map(Metadata::new).transpose()?,
                move_ms: self.move_ms,
                first_move_ms: self.first_move_ms,
                opening: self.opening.map(|word| StoredOpening(word.0)),
                is_official: self.official == Some(true),
                is_rated: self.rated == Some(true),
                is_setup_fixed,
                wait_ms: self.wait_ms,
                ..Terms::default()
            },
        };
        let (name, wants_code) = (Name::new(self.name.as_deref())?, self.code == Some(true));
        let for_a_host = [
            ("play_as", self.play_as.is_some()),
            ("name", name.is_some()),
            ("code", wants_code),
            ("challenge", self.challenge.is_some()),
        ];
        let for_a_host =
            for_a_host.into_iter().find_map(|(field, is_given)| is_given.then_some(field));
        if self.wait_ms.is_some() && self.challenge.is_none() {
            return Err(Problem::new(
                Code::InvalidRequest,
                "`wait_ms` is for a challenge; add `challenge`, or leave it out",
            )
            .at("/wait_ms"));
        }
        if let Some(users) = self.users {
            if let Some(field) =
                for_a_host.or((self.access == Some(Word(Access::Open))).then_some("access"))
            {
                let remedy = format!("`users` fills every seat; leave `{field}` out");
                return Err(Problem::new(Code::InvalidRequest, remedy).at(format_args!("/{field}")));
            }
            let people =
                users.into_iter().enumerate().map(|(index, Object(user))| user.read(index));
            return NewGame::without_host(
                settings.paired(now(), people.collect::<Result<_, _>>()?)?,
            );
        }
        if self.access.or(self.challenge.as_ref().map(|_| Word(Access::Seats)))
            != Some(Word(Access::Seats))
        {
            for_a_host.map_or(Ok(()), |field| Err(SettingsError::NeedsSeats { field }))?;
            return NewGame::without_host(settings.open(now())?);
        }

        if wants_code && settings.bot.is_some() {
            return Err(SettingsError::BotWithCode.into());
        }
        let (holder, token) = Holder::user_or(user, Secret::random());
        let host = Applicant::new(holder.clone(), name);
        let play_as = self.play_as.and_then(|wish| wish.pick(&settings));
        let (created, invite) = match self.challenge {
            None => settings.hosted(now(), host, play_as)?,
            Some(_) if token.is_some() => {
                return Err(Problem::new(
                    Code::Unauthorized,
                    "a challenge comes from a user; send a JWT or a guest's token",
                ));
            }
            Some(_) if wants_code => {
                return Err(Problem::new(
                    Code::InvalidRequest,
                    "a challenge is for one user, so it has no code; drop one of them",
                )
                .at("/code"));
            }
            Some(user) => {
                let user =
                    UserId::new(&user).map_err(|error| Problem::from(error).at("/challenge"))?;
                (settings.challenge(now(), host, play_as, user)?, None)
            }
        };
        let session = Session::start(&created)?;
        Ok(NewGame {
            seat: session.player_for(&holder.into()),
            created,
            session,
            wants_code,
            token,
            invite,
        })
    }
}
