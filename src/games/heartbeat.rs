//! Finds outages. While any game's time runs, the servers keep a heartbeat going in the store, and
//! a gap in it is a time in which none of them could take a move.

use std::{
    sync::{
        OnceLock, PoisonError, RwLock,
        atomic::{AtomicI64, Ordering::SeqCst},
    },
    time::Duration,
};

use tokio::{sync::Mutex, time::sleep};
use tokio_util::sync::CancellationToken;

use super::{Games, MAX_RACES};
use crate::{
    session::{self, Change, Millis, Outage, Session},
    store::{Commit, Store, StoreError, sql},
};

/// A row of the table `uptime`: a stretch of time in which some server's heartbeat went on.
#[derive(Clone, Copy)]
struct Span {
    number: i64,
    first_beat: Millis,
    last_beat: Millis,
}

#[derive(Default)]
pub(super) struct Heartbeat {
    /// Every outage before this time that matters to a game is in `outages`.
    reached: AtomicI64,
    /// Oldest first.
    outages: RwLock<Vec<Outage>>,
    /// The latest span of uptime. It is locked during a beat.
    span: Mutex<Option<Span>>,
    /// A server that is shutting down takes no new requests, and so must not count as up.
    stopping: OnceLock<CancellationToken>,
}

impl Games {
    /// Beats until the server is `stopping`.
    pub(super) async fn beat(&'static self, stopping: &CancellationToken) {
        let heartbeat = &self.heartbeat;
        let beating = async {
            let mut announced = None;
            loop {
                _ = heartbeat.reach(session::now() - Outage::HEARTBEAT / 2, &self.store).await;
                let latest = heartbeat.with_outages(|outages| outages.last().copied());
                if std::mem::replace(&mut announced, latest) != latest {
                    // Other games get their time back when they are next looked at.
                    self.refresh_watched_games();
                }
                sleep(Duration::from_millis(Outage::HEARTBEAT.unsigned_abs())).await;
            }
        };
        heartbeat.stopping.get_or_init(|| stopping.clone()).run_until_cancelled(beating).await;
    }
}

impl Heartbeat {
    pub fn has_reached(&self, time: Millis) -> bool {
        self.reached.load(SeqCst) >= time
    }

    pub fn end_of_last_outage(&self) -> Millis {
        self.with_outages(|outages| outages.last().map_or(0, |outage| outage.end))
    }

    pub fn is_stopped(&self) -> bool {
        self.stopping.get().is_some_and(CancellationToken::is_cancelled)
    }

    pub fn time_owed_to(&self, session: &Session) -> Option<Change> {
        self.with_outages(|outages| session.time_owed(outages))
    }

    /// Finds every outage before the past moment `time`, writing a beat unless another server just has.
    pub async fn reach(&self, time: Millis, store: &Store) -> Result<(), StoreError> {
        let mut span = self.span.lock().await;
        for _ in 0..MAX_RACES {
            if self.has_reached(time) {
                return Ok(());
            }
            if self.is_stopped() {
                break;
            }
            let asked_at = session::now();
            let spans = sql!(
                "SELECT number, first_beat, last_beat, EXISTS (SELECT 1 FROM inarow_games WHERE alarm IS NOT NULL)
                 FROM inarow_uptime WHERE number >= $1 ORDER BY number",
                span.map_or(0, |span| span.number)
            );
            let spans: Vec<(_, _, _, bool)> = store.query(spans).await?;
            // `memory` stores no deadlines.
            let is_time_running = spans.iter().any(|row| row.3) || !store.is_durable();
            self.learn(
                &mut span,
                spans
                    .into_iter()
                    .map(|(number, first_beat, last_beat, _)| Span {
                        number,
                        first_beat,
                        last_beat,
                    })
                    .collect(),
            );
            let now = session::now();
            let reached = match *span {
                Some(_) if !is_time_running => Some(asked_at),
                Some(last) if self.goes_on(last, now, store) => {
                    if (time..=now).contains(&last.last_beat) {
                        Some(last.last_beat)
                    } else {
                        write(Span { last_beat: now, ..last }, Some(last.last_beat), store).await?
                    }
                }
                // A write can hang, so the outage is over only once one has gone through.
                Some(last) if write(last, Some(last.last_beat), store).await?.is_none() => None,
                last => {
                    let (number, now) = (last.map_or(0, |last| last.number + 1), session::now());
                    let next = Span { number, first_beat: now, last_beat: now };
                    let reached = write(next, None, store).await?;
                    if reached.is_some() {
                        self.learn(&mut span, last.into_iter().chain([next]).collect());
                    }
                    reached
                }
            };
            self.reached.fetch_max(reached.unwrap_or(0), SeqCst);
        }
        Err(StoreError::timed_out())
    }

    /// Whether the latest span is unbroken. At start-up a shorter gap counts as an outage, and any gap
    /// does if no other server shares the store.
    fn goes_on(&self, span: Span, now: Millis, store: &Store) -> bool {
        match self.reached.load(SeqCst) {
            0 => store.is_shared() && now - span.last_beat < 2 * Outage::HEARTBEAT,
            reached => now - span.last_beat.max(reached) < Outage::SHORTEST,
        }
    }

    /// Records the gaps between `spans` as outages. The first of them is the `latest` one known.
    fn learn(&self, latest: &mut Option<Span>, spans: Vec<Span>) {
        let mut outages = self.outages.write().unwrap_or_else(PoisonError::into_inner);
        let gaps = spans
            .array_windows()
            .map(|[before, after]| Outage { start: before.last_beat, end: after.first_beat });
        outages.extend(gaps);
        *latest = spans.last().copied();
        // The store is new, or has gone back to a backup. All of it is read again.
        if latest.is_none() {
            outages.clear();
        }
    }

    fn with_outages<T>(&self, look: impl FnOnce(&[Outage]) -> T) -> T {
        look(&self.outages.read().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Writes a beat. Gives the time until which it proves the store was up, or none if another replica won the race.
async fn write(
    span: Span,
    previous: Option<Millis>,
    store: &Store,
) -> Result<Option<Millis>, StoreError> {
    let beat = sql!(
        "INSERT INTO inarow_uptime AS span VALUES ($1, $2, $3) ON CONFLICT (number) DO UPDATE SET last_beat = $3 WHERE span.last_beat = $4",
        span.number,
        span.first_beat,
        span.last_beat,
        previous
    );
    // These ask for the locks that a move needs, so that a beat fails when moves do.
    let locks = [
        sql!("DELETE FROM inarow_games WHERE false"),
        sql!("DELETE FROM inarow_changes WHERE false"),
        sql!("DELETE FROM inarow_seats WHERE false"),
        sql!("DELETE FROM inarow_jobs WHERE false"),
    ];
    let is_written = store.commit(Commit::of(locks.into_iter().chain([beat.required()]))).await?;
    let has_hung = session::now() - span.last_beat >= Outage::SHORTEST;
    Ok(is_written.then(|| if has_hung { span.last_beat } else { session::now() }))
}
