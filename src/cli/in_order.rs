//! Works on a stream with several threads, and keeps its order.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex, mpsc},
    thread,
};

/// How far the others may get past one slow item. It bounds memory.
const ITEMS_AHEAD_PER_THREAD: usize = 64;

/// Each result comes as soon as those before it have, even while the next item is still awaited.
/// `new_worker` is called once for each thread.
pub fn map<T: Send + 'static, U: Send + 'static, W: FnMut(T) -> U + Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> W,
) -> impl Iterator<Item = U> {
    let (promises, results) = mpsc::sync_channel(threads.get() * ITEMS_AHEAD_PER_THREAD);
    let queue = Arc::new(Mutex::new((items.fuse(), promises)));
    for _ in 0..threads.get() {
        let (queue, mut work) = (Arc::clone(&queue), new_worker());
        // An item and its result's place are taken under one lock, which is what keeps the order.
        let take = move || {
            let (items, promises) = &mut *queue.lock().ok()?;
            let (item, (place, promise)) = (items.next()?, mpsc::sync_channel(1));
            promises.send(promise).ok().map(|()| (item, place))
        };
        thread::spawn(move || {
            while let Some((item, place)) = take() {
                _ = place.send(work(item));
            }
        });
    }
    results.into_iter().map(|promise| promise.recv().expect("a worker has panicked"))
}
