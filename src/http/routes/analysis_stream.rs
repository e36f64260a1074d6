//! `POST /analyze` with `stream`.

use std::{future::ready, ops::ControlFlow};

use axum::response::{Response, sse::Event};
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::streams::{self, named};
use crate::{
    http::{app::App, error::Problem},
    judge::{Analysis, AnalysisTask},
};

/// The most that one entry of `moves` takes as JSON.
const BYTES_PER_MOVE: usize = 80;

enum Step {
    SoFar(Analysis),
    End(Result<Analysis, Problem>),
}

/// The stream holds the search, which so ends when its client leaves.
pub async fn answer(app: App, task: AnalysisTask) -> Result<Response, Problem> {
    let held = (app.watcher_place()?, app.transit.large(task.listed_moves() * BYTES_PER_MOVE)?);
    let (sender, mut receiver) = mpsc::channel(1);
    let last_sender = sender.clone();
    // A slow reader misses some progress, and never holds the search up.
    let on_progress = Box::new(move |so_far| {
        _ = sender.try_send(Step::SoFar(Analysis::from(so_far)));
        ControlFlow::Continue(())
    });
    let search = app
        .games
        .searchers
        .analyse(task.time, |searcher, budget| task.run(searcher, budget, Some(on_progress)));
    // The end takes the same channel, or it could overtake the progress of a quick search.
    let end = async move { _ = last_sender.send(Step::End(async { search.await? }.await)).await };
    let received = stream::poll_fn(move |context| receiver.poll_recv(context));
    let mut steps =
        Box::pin(stream::select(received, stream::once(end).filter_map(|()| ready(None))));

    // Until the search has something to say, a refusal can still be the answer.
    let first = match steps.next().await {
        Some(Step::End(Err(problem))) => return Err(problem),
        first => first,
    };
    let events = stream::iter(first).chain(steps).map(|step| match step {
        Step::SoFar(analysis) => streams::with_json(Event::default(), analysis),
        Step::End(Ok(analysis)) => named("done", analysis),
        Step::End(Err(problem)) => Err(axum::Error::new(problem)),
    });
    Ok(streams::answer(app, events, held))
}
