//! What `benches/costs.py` measures the service against.
//!
//! - `route BYTES`: a bare axum route that parses a move and answers with a body of that length.
//! - `receiver`: takes every webhook.
//! - `parse FILE`: the seconds that serde_json takes to read a file into `Vec<Vec<u64>>`.

use std::{env, error::Error, fs, hint::black_box, time::Instant};

use axum::{Router, body::Bytes, extract::Path, http::StatusCode, routing::post};

/// The same as the server's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome = Result<(), Box<dyn Error>>;

#[derive(serde::Deserialize)]
struct Move {
    row: i64,
    col: i64,
}

fn main() -> Outcome {
    match Vec::from_iter(env::args()).iter().map(String::as_str).collect::<Vec<_>>()[1..] {
        ["route", length] => serve(route(length.parse()?)),
        ["receiver"] => serve(Router::new().fallback(async |_: Bytes| StatusCode::NO_CONTENT)),
        ["parse", file] => {
            let bytes = fs::read(file)?;
            print_best(|| Ok(_ = black_box(serde_json::from_slice::<Vec<Vec<u64>>>(&bytes)?)))
        }
        _ => Err("give `route BYTES`, `receiver` or `parse FILE`".into()),
    }
}

fn route(length: usize) -> Router {
    let answer = Bytes::from(vec![b' '; length]);
    let handler =
        async move |Path(id): Path<String>, body: Bytes| match serde_json::from_slice(&body) {
            Ok(Move { row, col }) => {
                black_box((id, row, col));
                Ok(([("content-type", "application/json")], answer))
            }
            Err(_) => Err(StatusCode::BAD_REQUEST),
        };
    Router::new().route("/games/{id}/move", post(handler))
}

#[tokio::main]
async fn serve(router: Router) -> Outcome {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, router).await?)
}

fn print_best(work: impl Fn() -> Outcome) -> Outcome {
    let mut best = f64::MAX;
    for _ in 0..20 {
        let started = Instant::now();
        work()?;
        best = best.min(started.elapsed().as_secs_f64());
    }
    println!("{best}");
    Ok(())
}
