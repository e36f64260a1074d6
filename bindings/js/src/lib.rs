//! What the JavaScript in `lib` calls. Requests and answers are JSON text, and so is a thrown problem.

use std::{cell::Cell, ops::ControlFlow, time::Duration};

use inarow::{
    engine::{Player, Point},
    judge::{
        Problem,
        offline::{self, LocalGame},
    },
    search::Searcher,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;

    #[wasm_bindgen(typescript_type = "{ hear(soFar: string): boolean }")]
    pub type Listener;
    /// False ends the search.
    #[wasm_bindgen(method)]
    fn hear(this: &Listener, so_far: &str) -> bool;
}

/// A search that starts inside another's callback gets a searcher of its own.
fn with_searcher<T>(search: impl FnOnce(&mut Searcher) -> T) -> T {
    thread_local!(static IDLE: Cell<Option<Searcher>> = const { Cell::new(None) });
    let mut searcher = IDLE.take().unwrap_or_else(|| offline::searcher(random().to_bits()));
    let found = search(&mut searcher);
    IDLE.set(Some(searcher));
    found
}

fn clock() -> Duration {
    Duration::from_micros((now() * 1000.0) as u64)
}

fn thrown(problem: Problem) -> String {
    offline::to_json(&problem)
}

fn pair(Point { row, col }: Point) -> [i64; 2] {
    [row, col]
}

fn pairs(points: Vec<Point>) -> String {
    offline::to_json(&Vec::from_iter(points.into_iter().map(pair)))
}

#[wasm_bindgen]
pub fn answer(route: &str, request: &str, listener: Option<Listener>) -> Result<String, String> {
    let on_progress = listener.map(|listener| {
        move |so_far: String| match listener.hear(&so_far) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    with_searcher(|searcher| {
        offline::answer(route, request.as_bytes(), searcher, clock, on_progress)
    })
    .map_err(thrown)
}

#[wasm_bindgen(js_name = importRecord)]
pub fn import_record(file: &[u8], query: &str) -> Result<String, String> {
    offline::import(file, query.as_bytes()).map_err(thrown)
}

#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<(), String> {
    offline::check_size(bytes as usize).map_err(thrown)
}

#[wasm_bindgen(js_name = notJson)]
pub fn not_json(cause: &str) -> String {
    thrown(offline::not_json(cause))
}

#[wasm_bindgen(js_name = notAFile)]
pub fn not_a_file() -> String {
    thrown(offline::not_a_file())
}

#[wasm_bindgen]
pub struct GameHandle(LocalGame);

#[wasm_bindgen]
impl GameHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(set_up: &str) -> Result<Self, String> {
        LocalGame::new(set_up.as_bytes()).map(Self).map_err(thrown)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn saved(&self) -> String {
        self.0.saved()
    }

    pub fn rules(&self) -> String {
        self.0.rules()
    }

    pub fn length(&self) -> usize {
        self.0.game().plies().len()
    }

    pub fn play(&mut self, written: &str) -> Result<String, String> {
        Ok(offline::to_json(&pair(self.0.play_written(written.as_bytes()).map_err(thrown)?)))
    }

    pub fn skip(&mut self) -> Result<(), String> {
        self.0.skip().map_err(thrown)
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.0.undo().map_err(thrown)
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Result<String, String> {
        self.0.legal_moves().map(pairs).map_err(thrown)
    }

    pub fn forbidden(&self) -> Result<String, String> {
        self.0.forbidden().map(pairs).map_err(thrown)
    }

    pub fn board(&self) -> String {
        self.0.board()
    }

    pub fn verdict(&self) -> String {
        self.0.verdict()
    }

    pub fn next(&self) -> Option<u8> {
        self.0.game().next().map(Player::number)
    }

    pub fn winner(&self) -> Option<u8> {
        self.0.game().outcome()?.winner().map(Player::number)
    }

    pub fn over(&self) -> bool {
        self.0.game().outcome().is_some()
    }

    #[wasm_bindgen(js_name = botMove)]
    pub fn bot_move(&self, request: &str) -> Result<String, String> {
        with_searcher(|searcher| self.0.bot_move(request.as_bytes(), searcher, clock))
            .map_err(thrown)
    }
}
