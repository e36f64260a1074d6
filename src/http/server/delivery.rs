//! Hands an answer over block by block, so that it holds its share of memory until the client has taken it.

use std::io;

use axum::body::{Body, Bytes};
use futures_util::stream;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::http::limits::{BLOCK, Hold};

/// The connection drops these bytes once it has sent the last of them.
struct Block {
    bytes: Bytes,
    _until_sent: oneshot::Sender<()>,
}

impl AsRef<[u8]> for Block {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Delivery {
    rest: Bytes,
    sent: Option<oneshot::Receiver<()>>,
    hold: Hold,
    eviction: CancellationToken,
}

/// The same bytes, in a body that fails once `eviction` is cancelled.
pub fn paced(bytes: Bytes, hold: Hold, eviction: CancellationToken) -> Body {
    let delivery = Delivery { rest: bytes, sent: None, hold, eviction };
    Body::from_stream(stream::try_unfold(delivery, async |mut delivery| {
        if let Some(sent) = delivery.sent.take() {
            _ = delivery.eviction.run_until_cancelled(sent).await.ok_or(io::ErrorKind::TimedOut)?;
        }
        if delivery.rest.is_empty() {
            return Ok::<_, io::Error>(None);
        }
        delivery.hold.await_client();
        let (_until_sent, sent) = oneshot::channel();
        let bytes = delivery.rest.split_to(BLOCK.min(delivery.rest.len()));
        delivery.sent = Some(sent);
        Ok(Some((Bytes::from_owner(Block { bytes, _until_sent }), delivery)))
    }))
}
