//! What happens at a game that is no part of it: who is connected, and what they say.

use std::time::Duration;

use futures_util::{FutureExt, future::select_all};
use strum::VariantArray;

use super::presence::{Presence, REPLICA_SILENCE};
use crate::{
    engine::Player,
    games::{GameError, Games, watch::Watch},
    session::{self, Attendee, Caller, GameId, Hash, Millis, Refusal, Session},
    store::{Commit, Signal, Signals, Topic, sql},
};

const PAUSE_BETWEEN_PHRASES: Millis = 3000;

/// Replicas pass one on by its place here, so new ones go at the end.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Phrase {
    Hello,
    GoodLuck,
    NiceMove,
    Oops,
    GoodGame,
    Thanks,
}

pub enum TableEvent {
    /// By player.
    Connected(Vec<Option<bool>>),
    Said(Player, Phrase),
}

pub struct TableWatch {
    games: &'static Games,
    id: GameId,
    watch: Watch,
    version: u32,
    /// The table's, and then one for each user at it.
    signals: Vec<Signals>,
    connected: Option<Vec<Option<bool>>>,
    look_at: Millis,
}

impl Games {
    /// By player.
    pub async fn presence(
        &self,
        id: GameId,
        attendees: &[Option<Attendee>],
    ) -> Result<Vec<Presence>, GameError> {
        let mut all = Vec::new();
        for attendee in attendees {
            all.push(match attendee {
                Some(attendee) => self.presence_of(id, attendee).await?,
                None => Presence::Unknown,
            });
        }
        Ok(all)
    }

    /// Since when the caller's opponent has not been connected, as far as that is certain.
    pub async fn opponent_gone_since(
        &'static self,
        id: GameId,
        caller: &Caller,
    ) -> Result<Option<Millis>, GameError> {
        let opponent = |session: &Session| {
            session.attendees().get(session.player_for(caller)?.opponent().index())?.clone()
        };
        let Some(opponent) = self.read(id, opponent).await? else { return Ok(None) };
        Ok(self.presence_of(id, &opponent).await?.until())
    }

    pub async fn say(
        &'static self,
        id: GameId,
        caller: &Caller,
        phrase: Phrase,
    ) -> Result<(), GameError> {
        let speaker = |session: &Session| {
            let refused = |why| GameError::refused(why, session);
            session.authorize(caller).map_err(refused)?;
            session
                .attendee(caller)
                .zip(session.player_for(caller))
                .ok_or_else(|| refused(Refusal::NeedsSeats))
        };
        let (attendee, player) = self.read(id, speaker).await??;
        self.note_request(id, &attendee).await?;
        // The row only times the seat's last phrase, and is no seat's presence.
        let (key, now) = (
            Hash::of([b"phrase", &id.0[..], &[attendee.seat.index() as u8]].concat()),
            session::now(),
        );
        let turn = sql!(
            "INSERT INTO inarow_presence AS phrase VALUES ($1, $1, NULL, $2) ON CONFLICT (id) DO UPDATE SET left_at = $2 WHERE phrase.left_at <= $3",
            key,
            now,
            now - PAUSE_BETWEEN_PHRASES
        );
        let mut commit = Commit::of([turn.required()]);
        commit.signal(Topic::Table(id), Signal::Phrase(player.number(), phrase as u8));
        self.soft_store().commit(commit).await?.then_some(()).ok_or(GameError::TooTalkative)
    }

    pub async fn watch_table(&'static self, id: GameId) -> Result<TableWatch, GameError> {
        let (signals, (watch, view)) =
            (vec![self.soft_store().signals(Topic::Table(id))], self.watch(id).await?);
        Ok(TableWatch {
            games: self,
            id,
            watch,
            version: view.version,
            signals,
            connected: None,
            look_at: 0,
        })
    }
}

impl TableWatch {
    /// The first is who is connected. It ends when the game is deleted.
    pub async fn next(&mut self) -> Option<TableEvent> {
        loop {
            let wait =
                Duration::from_millis((self.look_at - session::now()).try_into().unwrap_or(0));
            tokio::select! {
                biased;
                () = tokio::time::sleep(wait) => {}
                (signal, ..) = select_all(self.signals.iter_mut().map(|signals| signals.next().boxed())) => {
                    if let Signal::Phrase(player, phrase) = signal
                        && let Some((player, &phrase)) = Player::new(player.into()).zip(Phrase::VARIANTS.get(usize::from(phrase)))
                    {
                        return Some(TableEvent::Said(player, phrase));
                    }
                }
                view = self.watch.after(self.version.into()) => {
                    let view = view.ok()?;
                    self.version = view.version;
                    // A change matters only if it brings someone back, seats them or swaps their colours.
                    if view.opening.is_none() && self.connected.iter().flatten().all(|&state| state == Some(true)) {
                        continue;
                    }
                }
            }
            match Box::pin(self.look()).await {
                Ok(connected) if self.connected.as_ref() != Some(&connected) => {
                    return Some(TableEvent::Connected(self.connected.insert(connected).clone()));
                }
                Ok(_) => {}
                Err(_) => self.look_at = session::now() + 1000,
            }
        }
    }

    async fn look(&mut self) -> Result<Vec<Option<bool>>, GameError> {
        let (games, _turn) = (self.games, self.games.refreshes.acquire().await);
        let attendees = games.read(self.id, Session::attendees).await?;
        let users = attendees.iter().flatten().filter_map(|attendee| attendee.user.as_ref());
        self.signals.splice(
            1..,
            Vec::from_iter(users.map(|user| games.soft_store().signals(Topic::Online(user.key())))),
        );
        let (all, now) = (games.presence(self.id, &attendees).await?, session::now());
        // No signal comes when a seat's last seconds are up, or when a replica falls silent.
        self.look_at = all
            .iter()
            .filter_map(|presence| presence.until())
            .filter(|&until| until > now)
            .fold(now + REPLICA_SILENCE, Millis::min);
        Ok(all.iter().map(|presence| presence.is_connected(now)).collect())
    }
}
