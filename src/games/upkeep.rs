//! Work that no request asks for.

use std::{sync::Arc, time::Duration};

use super::Games;
use crate::session::{self, Millis};

impl Games {
    /// Deletes games that have gone unchanged for the retention time. It never returns.
    pub async fn expire_forever(&self) {
        let pause = (self.retention / 4).clamp(Duration::from_millis(100), Duration::from_mins(1));
        loop {
            let retention = Millis::try_from(self.retention.as_millis()).unwrap_or(Millis::MAX);
            let cutoff = session::now().saturating_sub(retention);
            if let Some(store) = &self.store
                && let Err(error) = store.expire(cutoff).await
            {
                tracing::warn!("old games could not be deleted: {error}");
            }
            self.drop_sessions_before(cutoff).await;
            tokio::time::sleep(pause).await;
        }
    }

    /// If another replica has kept a game alive, dropping it here costs only a reload.
    async fn drop_sessions_before(&self, cutoff: Millis) {
        let (live, room) = (Arc::clone(&self.live), Arc::clone(&self.room));
        let sweep = move || {
            live.retain(|_, slot| {
                let Ok(mut cached) = slot.try_lock() else { return true };
                let expired = cached.session.take_if(|session| session.changed_at() < cutoff);
                room.replace(expired.map(|session| session.bytes()), None);
                cached.session.is_some() || Arc::strong_count(slot) > 1
            });
        };
        _ = tokio::task::spawn_blocking(sweep).await;
    }
}
