//! Removes a user from all that is stored. It is a job, so it is finished after a kill.

use serde::{Deserialize, Serialize};

use crate::{
    games::{
        GameError, Games, MAX_RACES, announcements, deadlines::Purpose, jobs::LEASE,
        ratings::ledger,
    },
    session::{self, Change, GameCreated, GameId, Hash, Seat, Stored, UserId},
    store::{Bookmark, Commit, JobId, JobKind, Rewrite, Signal, Topic, sql},
    webhooks::{Milestone, WEBHOOK},
};

pub const ERASURE: JobKind = JobKind("erasure");

/// The body of the job.
#[derive(Serialize, Deserialize)]
pub struct Erasure {
    pub user: UserId,
    /// Whether their opponents keep the games, with nobody in the seat.
    pub keeps_games: bool,
}

impl Stored for Erasure {}

impl Games {
    pub async fn erase(&'static self, erasure: Erasure) -> Result<(), GameError> {
        let mut commit = Commit::default();
        commit.signal(Topic::Feed(erasure.user.key()), Signal::End);
        let job = commit.add_job(ERASURE, None, session::now() + LEASE, erasure.to_text()?);
        self.store.commit(commit).await?;
        self.finish_erasure(job, erasure).await
    }

    pub async fn finish_erasure(
        &'static self,
        job: JobId,
        Erasure { user, keeps_games }: Erasure,
    ) -> Result<(), GameError> {
        let _one_at_a_time = self.busy_accounts.acquire(user.clone()).await;
        let (guests, tokens): (Vec<_>, Vec<_>) =
            self.settle_links(&user).await?.into_iter().unzip();
        let (user, tokens) = (&user, &tokens);
        // First, so that no tournament gives them another game.
        self.change_tournaments_of(user, |tournament| tournament.erase(user, session::now()))
            .await?;
        self.empty_lists(user, |id| async move {
            // A game that they were only challenged to is someone else's.
            let seat =
                sql!("SELECT true FROM inarow_seats WHERE game = $1 AND user_id = $2", id, user);
            let is_kept = keeps_games || self.store.query::<(bool,)>(seat).await?.is_empty();
            let outcome = if is_kept {
                self.erase_from(id, user, tokens).await
            } else {
                self.remove(id).await
            };
            match outcome {
                Err(GameError::CorruptJournal(_)) => self.remove(id).await,
                outcome => outcome.or_else(GameError::unless_not_found),
            }
        })
        .await?;

        // The jobs name them, and their opponents are owed what they have won.
        self.count_rated_games().await?;
        let (key, now) = (user.key(), session::now());
        let mut commit = Commit::of([
            job.finish().required(),
            sql!("DELETE FROM inarow_blocks WHERE blocker = $1", key),
            sql!("UPDATE inarow_blocks SET blocked_id = NULL WHERE blocked = $1", key),
        ]);
        // Each guest's token names a user again, so it gets back what was held against it.
        commit.statements.extend(guests.into_iter().flat_map(|guest| [
            sql!("INSERT INTO inarow_bans SELECT $2 FROM inarow_bans WHERE banned = $1 ON CONFLICT DO NOTHING", key, guest),
            sql!("INSERT INTO inarow_blocks (blocker, blocked) SELECT blocker, $2 FROM inarow_blocks WHERE blocked = $1 ON CONFLICT DO NOTHING", key, guest),
            sql!("DELETE FROM inarow_links WHERE guest = $1", guest),
        ]));
        commit.statements.extend(ledger::erase(key));
        commit.signal(Topic::Feed(key), Signal::End);
        let announcer = &self.announcer;
        if announcer.wanted.contains(&Milestone::UserErased)
            && let Some(body) = (announcer.erasure_body)(user, now)
        {
            commit.add_job(WEBHOOK, None, now, body);
        }
        Ok(self.store.commit(commit).await.map(drop)?)
    }

    /// The change tells the replicas that have the game in memory, and the same commit rewrites the earlier entries.
    async fn erase_from(
        &'static self,
        id: GameId,
        user: &UserId,
        tokens: &[Hash],
    ) -> Result<(), GameError> {
        let mut guard = self.load(id).await?;
        guard.make_current().await?;
        for _ in 0..MAX_RACES {
            let now = guard.keep_time(Purpose::Change).await?;
            let Some((change, seats)) = guard.session()?.erasure(user, tokens, now) else {
                return Ok(());
            };
            let mut commit = announcements::rename(id, guard.session_mut()?, &change);
            commit.rewrites = self.entries_without(id, &seats).await?;
            if guard.commit(&change, commit).await? {
                return Ok(());
            }
        }
        Err(GameError::Contended)
    }

    /// Those of a journal's entries that say who had these seats, with that taken out.
    async fn entries_without(&self, id: GameId, seats: &[Seat]) -> Result<Vec<Rewrite>, GameError> {
        let (mut rewrites, mut skipped) = (Vec::new(), None);
        while let Some(page) = self.store.read(Bookmark { id, skipped }).await? {
            if let Some(text) = page.created {
                let mut created = GameCreated::from_text(&text)?;
                seats.iter().for_each(|&seat| created.erase(seat));
                rewrites.push(Rewrite { id, seq: None, text: created.to_text()? });
            }
            let first = skipped.unwrap_or(0);
            for (seq, text) in (first as usize..).zip(&page.changes) {
                let mut change = Change::from_text(text)?;
                if seats.iter().filter(|&&seat| change.erase(seat)).count() > 0 {
                    rewrites.push(Rewrite { id, seq: Some(seq), text: change.to_text()? });
                }
            }
            if page.is_last {
                break;
            }
            skipped = Some(first + page.changes.len() as u32);
        }
        Ok(rewrites)
    }
}
