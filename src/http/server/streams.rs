//! Runs the streams of HTTP/2. A proxy carries many clients on one connection, so a stream that
//! stalls is reset alone.

use std::{sync::Arc, time::Duration};

use futures_util::FutureExt;

use super::activity::Activity;

tokio::task_local!(static STREAM: Arc<Activity>);

/// The activity of the stream that is being answered, unless this is HTTP/1.
pub fn current() -> Option<Arc<Activity>> {
    STREAM.try_with(Arc::clone).ok()
}

#[derive(Clone)]
pub struct StreamExecutor {
    pub patience: Duration,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for StreamExecutor {
    fn execute(&self, stream: F) {
        let activity = Arc::new(Activity::new(self.patience));
        let mut stream = Box::pin(STREAM.scope(Arc::clone(&activity), stream));
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = &mut stream => return,
                () = activity.eviction.cancelled() => {}
                () = activity.stalled() => activity.eviction.cancel(),
            }
            // A body that fails frees its queued bytes at once. Merely dropped, it waits for the socket.
            stream.now_or_never();
        });
    }
}
