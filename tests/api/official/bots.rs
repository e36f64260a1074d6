//! Bots in openings, and bots that pass.

use serde_json::{Value, json};

use super::openings::RULES;
use crate::harness::{Client, Server, Store, on_stores, seated};

on_stores!([sqlite]: a_bot_plays_every_opening_on_either_side);

/// Takes the step that is due in the plainest way.
fn take_step(person: &Client, game: &str, shown: &Value, colour: &str) -> Value {
    let opening = &shown["opening"];
    let body = match opening["step"].as_str().unwrap() {
        "choose" => json!({"choice": colour}),
        "declare" => json!({"count": opening["max_count"]}),
        "offer" => {
            json!({"points": Vec::from_iter((0..opening["count"].as_u64().unwrap()).map(|index| [index / 6, 2 + index % 6]))})
        }
        _ => {
            let legal = person.get(&format!("{game}/legal-moves")).json["moves"].take();
            let point = legal.as_array().unwrap().last().unwrap();
            return person
                .act(game, "move", json!({"row": point[0], "col": point[1]}))
                .has(json!({}))
                .json;
        }
    };
    person.act(game, "choose", body).has(json!({})).json
}

fn a_bot_plays_every_opening_on_either_side(store: &Store) {
    let (server, mut games) = (store.serve(), Vec::new());
    for ((rule, _), player) in RULES.into_iter().flat_map(|rule| [(rule, 1), (rule, 2)]) {
        for (level, colour) in [(1, "black"), (2, "white")] {
            let settings = json!({"rules": "renju", "opening": rule, "bot": {"player": player, "level": level}});
            let (game, [person]) = seated(&server, settings);
            let mut shown = server.get(&game).json;
            while shown["opening"]["step"] != "done" {
                shown = take_step(&person, &game, &shown, colour);
                assert_ne!(shown["next"], shown["bot"]["player"]);
            }
            games.push((game.clone(), server.get(&game).json));
        }
    }
    drop(server);
    let server = store.serve();
    games.into_iter().for_each(|(game, shown)| assert_eq!(server.get(&game).json, shown));
}

#[test]
fn level_five_takes_the_side_that_is_clearly_better() {
    let server = Server::start();
    for (stones, colour) in [([[7, 7], [0, 0], [7, 8]], 1), ([[0, 0], [7, 7], [14, 14]], 2)] {
        let (game, [person]) =
            seated(&server, json!({"rules": "gomoku", "opening": "swap", "bot": {"level": 5}}));
        let [.., last] = stones.map(|[row, col]| person.play(&game, row, col));
        last.has(json!({"bot/player": colour, "opening/step": "done"}));
    }
}

#[test]
fn black_passes_before_playing_a_forbidden_point() {
    let server = Server::start();
    // The one free point would make six.
    let board = ["XXX.XX", "OOXOOX"];
    let rules = json!({"preset": "renju", "rows": 2, "cols": 6, "passes": true});
    for level in 1..=5 {
        let asked = json!({"rules": rules, "board": board, "next": 1, "level": level});
        server.post("/analyze", asked).has(json!({"best": "pass", "value": "draw"}));
        let moves = "a2 a1 b2 b1 c2 d1 e2 e1 f2 pass c1 pass f1";
        let game = server
            .create(json!({"rules": rules, "moves": moves, "bot": {"player": 1, "level": level}}));
        server.act(&game, "pass", json!({})).has(json!({"end": "passes", "played": []}));
    }
}
