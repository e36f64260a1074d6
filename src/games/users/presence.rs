//! Who is connected. It is soft state: each connection that follows a seat or a user has a row, in
//! memory or in an unlogged table. A seat is gone only if such a row says that it left.

use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::{Mutex, mpsc};

use crate::{
    games::{GameError, Games},
    session::{self, Attendee, Caller, GameId, Hash, Millis, Seat, UserId},
    store::{Commit, Signal, Statement, Store, StoreError, Topic, sql},
};

/// A seat stays connected for this long after its connection has closed, or after a request.
const LINGER: Millis = 5000;
const REPLICA_BEAT: Duration = Duration::from_secs(3);
/// The connections of a replica that has been silent for this long are in doubt.
pub const REPLICA_SILENCE: Millis = 10_000;
const KEPT: Millis = 24 * 60 * 60 * 1000;

#[derive(Clone, Copy)]
pub enum Presence {
    /// It has never followed, or its replica has fallen silent.
    Unknown,
    Following,
    /// It counts as connected until this time.
    Until(Millis),
}

impl Presence {
    pub fn is_connected(self, now: Millis) -> Option<bool> {
        match self {
            Self::Unknown => None,
            Self::Following => Some(true),
            Self::Until(time) => Some(now < time),
        }
    }

    pub fn until(self) -> Option<Millis> {
        if let Self::Until(time) = self { Some(time) } else { None }
    }
}

/// This replica's part.
pub struct Connections {
    /// Where the store is not shared, so that presence never reaches a disk.
    own_store: Option<Store>,
    replica: i64,
    open: DashMap<ConnectionId, Hash>,
    closings: mpsc::UnboundedSender<Closing>,
    closed: Mutex<mpsc::UnboundedReceiver<Closing>>,
}

type ConnectionId = [u8; 16];
type Closing = (ConnectionId, Topic, Millis);

/// Counts as following until it is dropped.
pub struct Following {
    games: &'static Games,
    id: ConnectionId,
    topic: Topic,
}

impl Connections {
    pub fn beside(store: &Store) -> Result<Self, StoreError> {
        let (own_store, (closings, closed)) =
            ((!store.is_shared()).then(Store::in_memory).transpose()?, mpsc::unbounded_channel());
        Ok(Self {
            own_store,
            replica: rand::random(),
            open: DashMap::new(),
            closings,
            closed: closed.into(),
        })
    }

    fn row(&self, id: ConnectionId, subject: Hash) -> Statement {
        sql!(
            "INSERT INTO inarow_presence VALUES ($1, $2, $3, NULL) ON CONFLICT DO NOTHING",
            id,
            subject,
            self.replica
        )
    }

    fn beat(&self) -> Statement {
        sql!(
            "INSERT INTO inarow_replicas VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = $2",
            self.replica,
            session::now()
        )
    }
}

fn subject(id: GameId, seat: Seat) -> Hash {
    Hash::of([&id.0[..], &[seat.index() as u8]].concat())
}

impl Games {
    pub(super) fn soft_store(&self) -> &Store {
        self.connections.own_store.as_ref().unwrap_or(&self.store)
    }

    pub async fn follow_as_seat(
        &'static self,
        id: GameId,
        seat: Seat,
    ) -> Result<Following, GameError> {
        self.connect(subject(id, seat), Topic::Table(id)).await
    }

    pub async fn follow_as_user(&'static self, user: &UserId) -> Result<Following, GameError> {
        self.connect(user.key(), Topic::Online(user.key())).await
    }

    async fn connect(&'static self, subject: Hash, topic: Topic) -> Result<Following, GameError> {
        let (connections, id) = (&self.connections, rand::random());
        let mut commit = Commit::of([
            sql!(
                "DELETE FROM inarow_presence WHERE id IN (SELECT id FROM inarow_presence WHERE subject = $1 AND left_at IS NOT NULL FOR UPDATE SKIP LOCKED)",
                subject
            ),
            connections.row(id, subject),
        ]);
        commit.statements.extend(connections.open.is_empty().then(|| connections.beat()));
        commit.signal(topic, Signal::Look);
        connections.open.insert(id, subject);
        let following = Following { games: self, id, topic };
        self.soft_store().commit(commit).await?;
        Ok(following)
    }

    pub async fn presence_of(
        &self,
        id: GameId,
        attendee: &Attendee,
    ) -> Result<Presence, GameError> {
        let now = session::now();
        // A user's stream that closed before they sat down says nothing of this game.
        let latest = sql!(
            "SELECT left_at IS NULL, seen_at FROM (
                 SELECT subject, left_at, coalesce(left_at, $4 + CASE WHEN replica = $5 THEN $6
                     ELSE coalesce((SELECT seen_at FROM inarow_replicas WHERE inarow_replicas.id = replica), 0) END) AS seen_at
                 FROM inarow_presence WHERE subject IN ($1, $2)) AS connection
             WHERE subject = $1 OR left_at IS NULL OR left_at >= $3 ORDER BY seen_at DESC LIMIT 1",
            subject(id, attendee.seat), attendee.user.as_ref().map(UserId::key), attendee.seated_at, REPLICA_SILENCE, self.connections.replica, now
        );
        Ok(match self.soft_store().query::<(bool, Millis)>(latest).await?.pop() {
            Some((true, seen_at)) if seen_at > now => Presence::Following,
            Some((false, left_at)) => Presence::Until(
                left_at.max(attendee.acted_at).max(self.heartbeat.end_of_last_outage()) + LINGER,
            ),
            _ => Presence::Unknown,
        })
    }

    /// Notes a seat's request that left nothing in the journal.
    pub async fn note_request(&self, id: GameId, attendee: &Attendee) -> Result<(), GameError> {
        if let Presence::Until(_) = self.presence_of(id, attendee).await? {
            let seen = sql!(
                "INSERT INTO inarow_presence VALUES ($1, $1, NULL, $2) ON CONFLICT (id) DO UPDATE SET left_at = $2",
                subject(id, attendee.seat),
                session::now()
            );
            let mut commit = Commit::of([seen]);
            commit.signal(Topic::Table(id), Signal::Look);
            self.soft_store().commit(commit).await?;
        }
        Ok(())
    }

    /// The same for a caller who may hold no seat. A failure leaves the request as it is.
    pub async fn note_request_of(&'static self, id: GameId, caller: &Caller) {
        if (caller.token.is_some() || caller.user.is_some())
            && let Ok(Some(attendee)) = self.read(id, |session| session.attendee(caller)).await
        {
            _ = self.note_request(id, &attendee).await;
        }
    }

    /// A guest's stream ends at a link, and the user gets the usual time in which to open theirs.
    pub(super) async fn carry_presence_over(
        &self,
        guest: &UserId,
        user: &UserId,
    ) -> Result<(), GameError> {
        let seen = sql!(
            "INSERT INTO inarow_presence (id, subject, left_at) SELECT $2, $2, $3 WHERE EXISTS (SELECT 1 FROM inarow_presence WHERE subject IN ($1, $2))
             ON CONFLICT (id) DO UPDATE SET left_at = $3",
            guest.key(), user.key(), session::now()
        );
        Ok(self.soft_store().commit(Commit::of([seen])).await.map(drop)?)
    }

    /// Writes closings in batches, and shows other replicas that this one is alive. It never returns.
    pub async fn keep_presence(&self) {
        let (connections, store) = (&self.connections, self.soft_store());
        let closing = async {
            let (mut closed, mut batch) = (connections.closed.lock().await, Vec::new());
            while !batch.is_empty() || closed.recv_many(&mut batch, 256).await > 0 {
                let mut commit = Commit::default();
                for &(id, topic, at) in &batch {
                    commit.statements.push(sql!(
                        "UPDATE inarow_presence SET left_at = $2 WHERE id = $1",
                        id,
                        at
                    ));
                    commit.signal(topic, Signal::Look);
                }
                match store.commit(commit).await {
                    Ok(_) => batch.clear(),
                    Err(_) => tokio::time::sleep(REPLICA_BEAT).await,
                }
            }
        };
        let beating = async {
            while store.is_shared() {
                tokio::time::sleep(REPLICA_BEAT).await;
                let beat = sql!(
                    "UPDATE inarow_replicas SET seen_at = $2 WHERE id = $1",
                    connections.replica,
                    session::now()
                );
                if !connections.open.is_empty()
                    && matches!(store.commit(Commit::of([beat.required()])).await, Ok(false))
                {
                    // A crash or a failover has emptied the unlogged tables.
                    let rows = Vec::from_iter(
                        connections
                            .open
                            .iter()
                            .map(|open| connections.row(*open.key(), *open.value())),
                    );
                    _ = store
                        .commit(Commit::of(rows.into_iter().chain([connections.beat()])))
                        .await;
                }
            }
        };
        tokio::join!(closing, beating);
    }

    pub async fn forget_old_presence(&self) {
        let cutoff = session::now() - KEPT;
        _ = self.soft_store().commit(Commit::of([
            sql!("DELETE FROM inarow_presence WHERE left_at < $1 OR left_at IS NULL AND replica != $2 AND replica IN (SELECT id FROM inarow_replicas WHERE seen_at < $1)", cutoff, self.connections.replica),
            sql!("DELETE FROM inarow_replicas WHERE seen_at < $1", cutoff),
        ])).await;
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let Games { connections, heartbeat, .. } = self.games;
        connections.open.remove(&self.id);
        // At a shutdown it is the server that leaves, and not the player.
        if !heartbeat.is_stopped() {
            _ = connections.closings.send((self.id, self.topic, session::now()));
        }
    }
}
