//! A guest who signs in becomes that user.

use super::blocks::MAX_BLOCKS;
use crate::{
    games::{GameError, Games, announcements, jobs::LEASE, ratings::ledger},
    session::{self, Hash, UserId},
    store::{Commit, JobId, JobKind, Signal, Topic, sql},
};

/// Hands a guest's seats over. Its body is the guest's id.
pub const LINK: JobKind = JobKind("link");

impl Games {
    /// `token` is the hash of the guest's.
    pub async fn link(
        &'static self,
        guest: &UserId,
        token: Hash,
        user: &UserId,
    ) -> Result<(), GameError> {
        self.count_rated_games().await?;
        let (from, to) = (guest.key(), user.key());
        let mut commit = Commit::of([
            sql!("INSERT INTO inarow_links AS link VALUES ($1, $2, $3) ON CONFLICT (guest) DO UPDATE SET token = $3 WHERE link.user_id = $2", from, user, token).required(),
            sql!("INSERT INTO inarow_bans SELECT $2 FROM inarow_bans WHERE banned = $1 ON CONFLICT DO NOTHING", from, to),
            sql!("DELETE FROM inarow_bans WHERE banned = $1", from),
            sql!("INSERT INTO inarow_blocks SELECT $2, blocked, blocked_id FROM inarow_blocks WHERE blocker = $1 AND blocked != $2
                  LIMIT (SELECT CASE WHEN count(blocked_id) < $3 THEN $3 - count(blocked_id) ELSE 0 END FROM inarow_blocks WHERE blocker = $2)
                  ON CONFLICT DO NOTHING", from, to, MAX_BLOCKS),
            sql!("INSERT INTO inarow_blocks SELECT blocker, $2, $3 FROM inarow_blocks WHERE blocked = $1 AND blocker != $2 ON CONFLICT DO NOTHING", from, to, user),
            sql!("DELETE FROM inarow_blocks WHERE blocker = $1 OR blocked = $1", from),
        ]);
        commit.statements.extend(ledger::link(from, user));
        commit.signal(Topic::Feed(from), Signal::End);
        let job = commit.add_job(LINK, None, session::now() + LEASE, guest.as_str().into());
        if !self.store.commit(commit).await? {
            return Err(GameError::AlreadyLinked);
        }
        self.hand_over(job, guest).await
    }

    pub async fn hand_over(&'static self, job: JobId, guest: &UserId) -> Result<(), GameError> {
        let _one_at_a_time = self.busy_accounts.acquire(guest.clone()).await;
        let link = sql!("SELECT user_id, token FROM inarow_links WHERE guest = $1", guest.key());
        // There is none if the user has been erased meanwhile.
        if let Some((user, token)) = self.store.query::<(UserId, _)>(link).await?.pop() {
            let user = &user;
            self.end_waits_unfit_for(guest, user).await?;
            self.carry_presence_over(guest, user).await?;
            self.change_tournaments_of(guest, |tournament| tournament.link(guest, user)).await?;
            self.empty_lists(guest, |id| {
                self.amend(id, move |session, _| {
                    let change = session.link(guest, token, user)?;
                    let commit = announcements::rename(id, session, &change);
                    Some((change, commit))
                })
            })
            .await?;
        }
        Ok(self.store.commit(Commit::of([job.finish()])).await.map(drop)?)
    }

    /// Finishes what a kill has left of a user's links, and gives the hashes of their guests and of the tokens.
    pub(super) async fn settle_links(
        &'static self,
        user: &UserId,
    ) -> Result<Vec<(Hash, Hash)>, GameError> {
        let links = sql!("SELECT guest, token FROM inarow_links WHERE user_id = $1", user);
        let links: Vec<(Hash, Hash)> = self.store.query(links).await?;
        let unfinished = sql!("SELECT id, body FROM inarow_jobs WHERE kind = $1", LINK.0);
        for (job, guest) in self.store.query::<(_, UserId)>(unfinished).await? {
            if links.iter().any(|&(linked, _)| linked == guest.key()) {
                self.hand_over(JobId(job), &guest).await?;
            }
        }
        Ok(links)
    }

    /// The user that a linked guest has become, and otherwise the same user.
    pub async fn current_id(&self, user: &UserId) -> Result<UserId, GameError> {
        if !user.is_guest() {
            return Ok(user.clone());
        }
        let link = sql!("SELECT user_id FROM inarow_links WHERE guest = $1", user.key());
        Ok(self.store.query(link).await?.pop().map_or_else(|| user.clone(), |(user,)| user))
    }
}
