//! Changing a game: judge, commit, apply. A replica that loses a race catches up and judges again.

use super::{GameError, Games, bot};
use crate::{
    engine::{Move, Player},
    search_pool::SearchPool,
    session::{self, Action, Command, Decision, Event, Hash, View},
    store::GameId,
};

const MAX_RACES: usize = 100;

pub struct Acted {
    pub view: View,
    /// The seat of the command's token.
    pub seat: Option<Player>,
    /// The moves that this request made.
    pub played: Vec<Move>,
    pub is_replay: bool,
}

impl Games {
    pub async fn act(
        &'static self,
        id: GameId,
        command: Command,
        searchers: &'static SearchPool,
    ) -> Result<Acted, GameError> {
        let mut guard = self.load(id).await?;
        for _ in 0..MAX_RACES {
            let now = session::now();
            guard.end_if_overdue(now).await?;
            let session = guard.session()?;
            let (played, is_replay) = match session.decide(&command, now) {
                Ok(Decision::Change(mut change)) => {
                    if !matches!(command.action, Action::Resign) {
                        self.make_room_to_grow(session.bytes()).await?;
                    }
                    let played = change.moves().next();
                    if played.is_some()
                        && let Some(reply) = bot::reply(searchers, session, played).await?
                    {
                        change.events.push(Event::Move(reply.into()));
                    }
                    if !guard.commit(&change).await? {
                        continue;
                    }
                    (change.moves().collect(), false)
                }
                // A commit proves that the session was current. Any other answer must check.
                _ if !guard.is_current() => {
                    guard.make_current().await?;
                    continue;
                }
                Ok(Decision::Nothing) => (Vec::new(), false),
                Ok(Decision::Replay) => (Vec::new(), true),
                Err(why) => return Err(GameError::refused(why, session)),
            };
            let session = guard.session()?;
            let seat = command.token.and_then(|token| session.player_with(token));
            return Ok(Acted { view: session.view(now), seat, played, is_replay });
        }
        Err(GameError::Contended)
    }

    pub async fn delete(&'static self, id: GameId, token: Option<Hash>) -> Result<(), GameError> {
        let mut guard = self.load(id).await?;
        guard.make_current().await?;
        for _ in 0..MAX_RACES {
            let session = guard.session()?;
            session.may_delete(token).map_err(|why| GameError::refused(why, session))?;
            if guard.delete().await? {
                return Ok(());
            }
        }
        Err(GameError::Contended)
    }
}
