//! `/analyze`, against plain minimax.

use std::{collections::HashMap, thread};

use inarow::engine::{Game, Point, Rules, Turns, Win};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

use crate::harness::{Server, eventually};

/// A win in n plies is `END - n` for the player to move, a loss its negative, and a draw 0.
const END: i32 = 1000;

#[derive(Default)]
struct Minimax(HashMap<Vec<(Point, u8)>, i32>);

impl Minimax {
    fn of_move(&mut self, game: &mut Game, point: Point) -> i32 {
        let mover = game.play(point).unwrap().player;
        let score = match game.outcome().map(|outcome| outcome.winner()) {
            Some(winner) => winner.map_or(0, |winner| if winner == mover { END } else { -END }),
            None if game.next() == Some(mover) => self.of_position(game),
            None => -self.of_position(game),
        };
        game.undo();
        score - score.signum()
    }

    fn of_position(&mut self, game: &mut Game) -> i32 {
        let mut stones =
            Vec::from_iter(game.moves().iter().map(|stone| (stone.point, stone.player.number())));
        stones.sort_unstable();
        if let Some(&score) = self.0.get(&stones) {
            return score;
        }
        let score = Vec::from_iter(game.open_points())
            .into_iter()
            .map(|point| self.of_move(game, point))
            .max()
            .unwrap();
        self.0.insert(stones, score);
        score
    }
}

fn score(finding: &Value) -> i32 {
    let plies = || finding["plies"].as_i64().unwrap_or_else(|| panic!("{finding}")) as i32;
    match finding["value"].as_str().unwrap() {
        "win" => END - plies(),
        "loss" => plies() - END,
        "draw" => 0,
        _ => panic!("{finding}"),
    }
}

fn point(row: &Value, col: &Value) -> Point {
    Point::new(row.as_i64().unwrap(), col.as_i64().unwrap())
}

/// Plays at random, passing over moves that end the game, until at most `free` cells are left.
fn position(rules: Rules, free: usize, random: &mut StdRng) -> Option<Game> {
    let mut game = Game::new(rules);
    for _ in 0..1000 {
        if rules.size().unwrap().area() - game.moves().len() <= free {
            return game.outcome().is_none().then_some(game);
        }
        game.play(game.open_points().choose(random)?).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    None
}

fn assert_equals_minimax(server: &Server, game: &mut Game) {
    let (rules, mut minimax) = (*game.rules(), Minimax::default());
    let size = rules.size().unwrap();
    let body = json!({
        "moves": Vec::from_iter(game.moves().iter().map(|stone| [stone.point.row, stone.point.col])),
        "rules": {
            "rows": size.rows(), "cols": size.cols(), "k": rules.k(), "gravity": rules.gravity(),
            "win": <&str>::from(rules.win()), "misere": rules.misere(), "early_draw": rules.early_draw(),
            "turns": <&str>::from(rules.turns()),
        },
        "all_moves": true, "time_ms": 10_000,
    });
    let found = server.post("/analyze", body.clone()).has(json!({})).json;
    assert_eq!(score(&found), minimax.of_position(game), "{body}");
    assert_eq!(
        score(&found),
        minimax.of_move(game, point(&found["best"][0], &found["best"][1])),
        "{body}"
    );
    assert_eq!(found["score"], f64::from(score(&found).signum() + 1) / 2.0, "{body}");
    if let Some(plies) = found["plies"].as_u64() {
        let mut end = game.clone();
        let line = found["continuation"].as_array().unwrap();
        line.iter().for_each(|at| _ = end.play(point(&at[0], &at[1])).unwrap());
        let has_mover_won = end.outcome().unwrap().winner() == game.next();
        assert_eq!((line.len() as u64, has_mover_won), (plies, score(&found) > 0), "{body}");
    }
    let moves = found["moves"].as_array().unwrap();
    assert!(
        moves.len() == game.open_points().count()
            && moves.is_sorted_by_key(|finding| -score(finding)),
        "{body}"
    );
    for finding in moves {
        assert_eq!(
            score(finding),
            minimax.of_move(game, point(&finding["row"], &finding["col"])),
            "{finding} in {body}"
        );
    }
}

#[test]
fn the_gravity_solver_equals_minimax() {
    let (server, mut random, mut checked) = (Server::start(), StdRng::seed_from_u64(1), 0);
    let sizes = [
        (6, 7),
        (6, 7),
        (6, 7),
        (4, 5),
        (5, 4),
        (5, 5),
        (3, 6),
        (7, 8),
        (7, 9),
        (1, 10),
        (15, 2),
        (2, 22),
    ];
    for &(rows, cols) in sizes.iter().cycle().take(240) {
        let rules = Rules::bounded(rows, cols, *[2, 3, 4, 4, 4, 4, 5].choose(&mut random).unwrap())
            .gravity(true);
        let free = random.random_range(1..if rows < 3 { 10 } else { 17 });
        if let Some(mut game) = position(rules.build().unwrap(), free, &mut random) {
            assert_equals_minimax(&server, &mut game);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn small_boards_under_any_rules_equal_minimax() {
    let (server, mut random, mut checked) = (Server::start(), StdRng::seed_from_u64(2), 0);
    for win in [Win::AtLeast, Win::Exact, Win::Caro, Win::Renju].into_iter().cycle().take(240) {
        let rules = if win == Win::Renju {
            Rules::bounded(6, 6, 5)
        } else {
            let [rows, cols, k] = [(); 3].map(|()| random.random_range(2..5));
            Rules::bounded(rows, cols + 1, k as u64)
                .gravity(random.random())
                .misere(random.random())
                .turns(
                    *[Turns::Alternate, Turns::Alternate, Turns::Connect6]
                        .choose(&mut random)
                        .unwrap(),
                )
        };
        let rules = rules.win(win).early_draw(random.random()).build().unwrap();
        if let Some(mut game) = position(rules, random.random_range(1..10), &mut random) {
            assert_equals_minimax(&server, &mut game);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn well_known_positions_have_their_known_values() {
    let server = Server::start();
    for (rules, moves, value, plies) in [
        (json!(null), "", "draw", json!(null)),
        (json!({"misere": true}), "", "draw", json!(null)),
        (json!({"size": 4, "k": 3}), "", "win", json!(5)),
        (json!({"size": 4}), "", "draw", json!(null)),
        (json!({"rows": 4, "cols": 6, "k": 4, "gravity": true}), "", "loss", json!(24)),
        (json!("connect-four"), "32164625", "win", json!(13)),
        (json!("gomoku"), "h8a1i8c1j8e1", "win", json!(3)),
        (json!("gomoku"), "h8a1i8c1j8e1k8", "loss", json!(2)),
    ] {
        let reply =
            server.post("/analyze", json!({"rules": rules, "moves": moves, "time_ms": 10_000}));
        reply.has(json!({"value": value, "plies": plies}));
    }
    server
        .post("/analyze", json!({"board": ["XX.", "OO.", "..."]}))
        .has(json!({"value": "win", "plies": 1, "best": [0, 2]}));
}

#[test]
fn a_search_out_of_time_claims_nothing_and_still_moves() {
    let server = Server::start();
    for rules in [
        json!({"preset": "connect-four", "cols": 8}),
        json!("connect6"),
        json!("renju"),
        json!({"size": 100, "k": 9}),
        json!({"size": 9, "k": 4, "misere": true}),
    ] {
        let found = server.post(
            "/analyze",
            json!({"rules": rules, "moves": [], "time_ms": 1, "all_moves": true}),
        );
        let found = found.has(json!({"value": "unknown", "plies": null})).json;
        server
            .post("/winner", json!({"rules": rules, "moves": [found["best"]]}))
            .has(json!({"result": "Pending"}));
    }
}

#[test]
fn a_four_is_blocked_however_short_the_time() {
    let server = Server::start();
    for time in [1, 10, 100] {
        let body = json!({"rules": "gomoku", "moves": "h8g8i8a1j8a3h10o1i10o3j10o5k8", "time_ms": time, "all_moves": true});
        server.post("/analyze", body).has(json!({"best": [7, 11]}));
    }
    let no_line_fits = json!({"rows": 1, "cols": 63, "k": 1_000_000_000, "gravity": true});
    server
        .post("/analyze", json!({"rules": no_line_fits, "moves": [], "time_ms": 1}))
        .has(json!({"value": "draw"}));
}

#[test]
fn what_cannot_be_analysed_is_refused() {
    let server = Server::with(&["--max-analysis-ms", "50"]);
    for rules in [
        json!({"players": 3}),
        json!({"turns": "free"}),
        json!({"unbounded": true, "k": 5}),
        json!({"size": 101}),
    ] {
        server.post("/analyze", json!({"rules": rules, "moves": []})).refused(422, "unsupported");
        server.post("/review", json!({"rules": rules, "moves": []})).refused(422, "unsupported");
        server.post("/games", json!({"rules": rules, "bot": {}})).refused(422, "unsupported");
    }
    server.post("/analyze", json!({"moves": "a1b1a2b2a3"})).refused(422, "game_over");
    server
        .post("/analyze", json!({"board": ["XX.", "...", "..."]}))
        .refused(422, "unreachable_board");
    for (field, value) in
        [("time_ms", 0), ("time_ms", 51), ("level", 0), ("level", 6), ("max_nodes", 0)]
    {
        server.post("/analyze", json!({"moves": [], field: value})).refused(422, "invalid_request");
    }
    server.post("/analyze", json!({"moves": []})).has(json!({}));
}

#[test]
fn a_full_queue_refuses_analyses_and_no_move() {
    let mut server = Server::with(&["--search-threads", "1"]);
    let [with_bot, without] = [json!({"bot": {}}), json!({})].map(|game| server.create(game));
    let (client, long) =
        (server.clone(), json!({"rules": "renju", "moves": "h8i9", "time_ms": 10_000}).to_string());
    thread::scope(|scope| {
        let searches =
            [(); 12].map(|()| scope.spawn(|| client.try_send("POST", "/analyze", long.as_bytes())));
        eventually(|| searches.iter().any(|search| search.is_finished()));
        let first_move = json!({"row": 0, "col": 0});
        let (refused, _running): (Vec<_>, Vec<_>) =
            searches.into_iter().partition(|search| search.is_finished());
        refused
            .into_iter()
            .for_each(|search| _ = search.join().unwrap().unwrap().refused(503, "overloaded"));
        client.post(&format!("{with_bot}/move"), first_move.clone()).has(json!({"version": 2}));
        client.post(&format!("{without}/move"), first_move).has(json!({"version": 1}));
        server.kill();
    });
}
