//! Changing a game: judge, commit, apply. A replica that loses a race catches up and judges again.

use super::{GameError, Games, MAX_RACES, bot, deadlines::Purpose, guard::GameGuard, judging};
use crate::{
    engine::{Move, Player},
    session::{Caller, Change, Command, Decision, GameId, Millis, Requester, Session, View},
    store::{Commit, Tip},
};

pub struct Acted {
    pub view: View,
    /// The caller's seat.
    pub seat: Option<Player>,
    /// The moves that this request made.
    pub played: Vec<Move>,
    pub is_replay: bool,
    pub has_changed: bool,
}

impl Acted {
    /// A game as a caller finds it, with nothing played.
    pub(super) fn seen(session: &Session, caller: &Caller, now: Millis) -> Self {
        Self {
            view: session.view(now),
            seat: session.player_for(caller),
            played: Vec::new(),
            is_replay: false,
            has_changed: false,
        }
    }
}

impl Games {
    pub async fn act(&'static self, id: GameId, command: &Command) -> Result<Acted, GameError> {
        let mut guard = self.load(id).await?;
        for _ in 0..MAX_RACES {
            let now = guard.keep_time(Purpose::Change).await?;
            let session = guard.session()?;
            let (played, is_replay, has_changed) =
                match judging(*session.game().rules(), || session.decide(command, now)) {
                    Ok(Decision::Change(mut change)) => {
                        if !command.action.only_ends() {
                            self.make_room_to_grow(session.bytes()).await?;
                        }
                        let tip = Tip::from(session);
                        if !self.carry_out(&mut guard, &mut change, &command.requester).await? {
                            // No race was lost, so a required statement failed, and a retry would fail too.
                            if Tip::from(guard.session()?) == tip {
                                Box::pin(self.clear_the_way(&mut guard, &change, &command.caller))
                                    .await?;
                            }
                            continue;
                        }
                        (change.moves().collect(), false, true)
                    }
                    // A commit proves that the session was current. Any other answer must check.
                    _ if !guard.is_current() => {
                        guard.make_current().await?;
                        continue;
                    }
                    Ok(Decision::Nothing) => (Vec::new(), false, false),
                    Ok(Decision::Replay) => (Vec::new(), true, false),
                    Err(why) => return Err(GameError::refused(why, session)),
                };
            return Ok(Acted {
                played,
                is_replay,
                has_changed,
                ..Acted::seen(guard.session()?, &command.caller, now)
            });
        }
        Err(GameError::Contended)
    }

    /// After a change has failed to seat someone. If that is not the caller, it is someone banned since
    /// they offered a rematch, whose offer then lapses.
    async fn clear_the_way(
        &self,
        guard: &mut GameGuard,
        failed: &Change,
        caller: &Caller,
    ) -> Result<(), GameError> {
        if let Some(user) = &caller.user {
            self.check_may_sit(user).await?;
        }
        let lapse = failed.rematch().and(guard.session()?.lapse_of_rematch(failed.at));
        guard.commit(&lapse.ok_or(GameError::Contended)?, Commit::default()).await.map(drop)
    }

    /// Makes the change that `amend` gives for the game as it stands, if there is one and the game is still there.
    pub(super) async fn amend(
        &'static self,
        id: GameId,
        amend: impl Fn(&mut Session, Millis) -> Option<(Change, Commit)>,
    ) -> Result<(), GameError> {
        let amending = async {
            let mut guard = self.load(id).await?;
            guard.make_current().await?;
            for _ in 0..MAX_RACES {
                let now = guard.keep_time(Purpose::Change).await?;
                let Some((change, commit)) = amend(guard.session_mut()?, now) else {
                    return Ok(());
                };
                if guard.commit(&change, commit).await? {
                    return Ok(());
                }
            }
            Err(GameError::Contended)
        };
        amending.await.or_else(GameError::unless_not_found)
    }

    /// Commits a change with what it brings about: a bot's reply, or the game of a rematch.
    async fn carry_out(
        &'static self,
        guard: &mut GameGuard,
        change: &mut Change,
        requester: &Requester,
    ) -> Result<bool, GameError> {
        if guard.session()?.bot().is_some() {
            // Boxed, to keep the future small for moves that do not need this.
            Box::pin(bot::reply(&self.searchers, requester, guard.session_mut()?, change)).await?;
        }
        let Some(id) = change.rematch() else {
            return guard.commit(change, Commit::default()).await;
        };
        let created = guard.session()?.rematch(change.at);
        let session = Session::start(&created)?;
        let next = Box::pin(self.prepare(id, created, session, requester)).await?;
        let mut commit = Commit::default();
        next.add_to(&mut commit)?;
        let is_written = guard.commit(change, commit).await?;
        if is_written {
            next.install();
        }
        Ok(is_written)
    }
}
