//! What `benches/costs.py` measures the service against.
//!
//! - `route BYTES`: a bare axum route that parses a move and answers with a body of that length.
//! - `receiver`: takes every webhook.
//! - `parse FILE`: the seconds that serde_json takes to read a file into `Vec<Vec<u64>>`.
//! - `engine`: the seconds for one engine move, over the 15×15 games on standard input.

use std::{env, error::Error, fs, hint::black_box, io, time::Instant};

use axum::{Router, body::Bytes, extract::Path, http::StatusCode, routing::post};
use inarow::engine::{Attempt, Game, Preset};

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
            print_best(1, || Ok(_ = black_box(serde_json::from_slice::<Vec<Vec<u64>>>(&bytes)?)))
        }
        ["engine"] => engine(&serde_json::from_reader::<_, Vec<Vec<i64>>>(io::stdin().lock())?),
        _ => Err("give `route BYTES`, `receiver`, `parse FILE` or `engine`".into()),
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

fn engine(games: &[Vec<i64>]) -> Outcome {
    print_best(games.iter().map(Vec::len).sum(), || {
        for cells in games {
            let mut game = Game::new(Preset::Gomoku.rules());
            for cell in cells {
                game.play(Attempt::at(cell / 15, cell % 15))?;
            }
            game.outcome().ok_or("the game should have ended")?;
        }
        Ok(())
    })
}

fn print_best(operations: usize, work: impl Fn() -> Outcome) -> Outcome {
    let mut best = f64::MAX;
    for _ in 0..20 {
        let started = Instant::now();
        work()?;
        best = best.min(started.elapsed().as_secs_f64());
    }
    println!("{}", best / operations as f64);
    Ok(())
}
