//! Tells other replicas which topics have changed. Notifications may be lost, so watched games are also polled.
//!
//! NOTIFY serialises commits, so notifications go in batches of their own, outside any move's transaction.

use std::{future::poll_fn, time::Duration};

use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_postgres::{AsyncMessage, types::Type};

use super::{connect::Database, query::Query};
use crate::store::{Notice, StoreError, TIMEOUT};

/// As many as fit in NOTIFY's payload of 8,000 bytes.
const BATCH: usize = 190;
const GATHERING_TIME: Duration = Duration::from_millis(10);
/// How often the listening connection proves that it is alive.
const HEARTBEAT: Duration = Duration::from_secs(15);

pub struct Notifier(mpsc::Sender<Notice>);

impl Notifier {
    pub fn start(database: Database) -> Self {
        let (sender, mut queue) = mpsc::channel(64 * BATCH);
        tokio::spawn(async move {
            let mut notices = Vec::new();
            while queue.recv_many(&mut notices, BATCH).await > 0 {
                let payload = Vec::from_iter(notices.drain(..).map(write)).join(" ");
                let notify = Query::new("SELECT pg_notify('inarow', $1)").with(payload, Type::TEXT);
                _ = timeout(TIMEOUT, database.query(notify)).await;
                if queue.len() < BATCH {
                    sleep(GATHERING_TIME).await;
                }
            }
        });
        Self(sender)
    }

    pub fn send(&self, notice: Notice) {
        _ = self.0.try_send(notice);
    }
}

fn write(notice: Notice) -> String {
    format!(
        "{}:{}",
        String::from(notice.key),
        notice.changes.map(|changes| changes.to_string()).unwrap_or_default()
    )
}

fn read(text: &str) -> Option<Notice> {
    let (key, changes) = text.split_once(':')?;
    Some(Notice { key: key.to_owned().try_into().ok()?, changes: changes.parse().ok() })
}

/// Passes on notifications until the connection fails.
pub async fn listen(database: &Database, on_change: &impl Fn(Notice)) -> Result<(), StoreError> {
    let (client, mut connection) = database.servers().connect().await?;
    let receiving = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message.map_err(StoreError::of)? {
                notification.payload().split(' ').filter_map(read).for_each(on_change);
            }
        }
        Ok(())
    };
    let subscribing = async {
        while let Ok(Ok(())) = timeout(TIMEOUT, client.batch_execute("LISTEN inarow")).await {
            sleep(HEARTBEAT).await;
        }
    };
    tokio::select! {
        outcome = receiving => outcome,
        () = subscribing => Err(StoreError::timed_out()),
    }
}
