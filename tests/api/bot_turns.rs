//! Bots whose turn is more than one stone: Connect6, Swap2, and games with a clock.

use serde_json::{Value, json};

use crate::harness::{Client, Server, Store, on_stores, seated};

on_stores!([sqlite, postgres]: a_bots_turns_and_time_are_stored);

/// Plays the first free point, and gives the game.
fn play_any(person: &Client, game: &str) -> Value {
    let free = person.get(&format!("{game}/legal-moves")).json["moves"][0].take();
    person.act(game, "move", json!({"row": free[0], "col": free[1]})).has(json!({})).json
}

#[test]
fn a_connect6_bot_plays_whole_turns_and_wins() {
    let server = Server::start();
    for (moves, player, stones) in [("", 1, 1), ("j10", 2, 3), ("j10k11", 2, 3), ("j10k11k9", 1, 5)]
    {
        let body = json!({"rules": "connect6", "moves": moves, "bot": {"player": player}});
        server.post("/games", body).has(json!({"move_count": stones, "setup": moves.matches(char::is_alphabetic).count(), "next": 3 - player}));
    }
    for level in 3..=5 {
        let game = server.create(json!({"rules": "connect6", "bot": {"level": level}}));
        assert_eq!(play_any(&server, &game)["played"].as_array().unwrap().len(), 3);
        server.act(&game, "undo", json!({})).has(json!({"move_count": 0}));
        // The person fills the top row, which the bot must block in time.
        let end = std::iter::repeat_with(|| play_any(&server, &game))
            .find(|game| game["game_over"] == true);
        assert_eq!(end.unwrap()["winner"], 2);
    }
}

#[test]
fn a_bot_opens_swap2_and_takes_the_colour_that_is_left() {
    let server = Server::start();
    for (choice, stones, bot) in [("white", 3, 1), ("black", 4, 2)] {
        let (game, [person]) =
            seated(&server, json!({"rules": "gomoku", "opening": "swap2", "bot": {"player": 1}}));
        server.get(&game).has(
            json!({"move_count": 3, "setup": 0, "fixed_stones": 3, "abortable": true, "opening/step": "choose", "opening/swapped": false}),
        );
        let chosen = person.act(&game, "choose", json!({"choice": choice}));
        chosen.has(json!({"move_count": stones, "next": 3 - bot, "abortable": false, "bot": {"player": bot, "level": 3}}));
        person.act(&game, "undo", json!({})).refused(409, "nothing_to_undo");
        assert_eq!(play_any(&person, &game)["move_count"], stones + 2);
        person.act(&game, "undo", json!({})).has(json!({"move_count": stones}));
    }
    let (game, [person]) =
        seated(&server, json!({"rules": "gomoku", "opening": "swap2", "bot": {"player": 1}}));
    person.act(&game, "choose", json!({"choice": "place_two"})).has(json!({"move_count": 3}));
    play_any(&person, &game);
    assert_eq!(play_any(&person, &game)["opening"]["step"], "done");
    play_any(&person, &game);
}

#[test]
fn a_bot_picks_the_better_side_of_swap2() {
    let server = Server::start();
    for (stones, bot) in [([(7, 7), (0, 0), (7, 8)], 1), ([(0, 0), (7, 7), (14, 14)], 2)] {
        let (game, [person]) =
            seated(&server, json!({"rules": "gomoku", "opening": "swap2", "bot": {"level": 4}}));
        let [.., last] = stones.map(|(row, col)| person.play(&game, row, col));
        last.has(
            json!({"bot": {"player": bot, "level": 4}, "move_count": 2 + bot, "next": 3 - bot}),
        );
        person.act(&game, "resign", json!({})).has(json!({"winner": bot}));
        let next = person.act(&game, "rematch", json!({})).json["rematch"].take();
        server
            .get(&format!("/games/{}", next.as_str().unwrap()))
            .has(json!({"move_count": 3, "next": 2}));
    }
}

#[test]
fn a_bot_with_next_to_no_time_still_moves() {
    let server = Server::start();
    let body = json!({"rules": "renju", "bot": {"level": 5}, "clock": {"initial_ms": 1, "increment_ms": 60_000}});
    let game = server.create(body);
    server.play(&game, 7, 7).has(json!({"move_count": 2, "game_over": false}));
}

fn a_bots_turns_and_time_are_stored(store: &Store) {
    const HOUR: i64 = 3_600_000;
    let server = store.serve();
    let body = json!({"rules": "gomoku", "opening": "swap2", "bot": {"player": 1, "level": 5}, "clock": {"initial_ms": HOUR}});
    let created = server.post(
        "/games",
        [body, json!({"access": "seats"})]
            .iter()
            .flat_map(|part| part.as_object().unwrap().clone())
            .collect(),
    );
    let (game, token) = (created.path(), created.json["seat"]["token"].as_str().unwrap());
    let before = server.bearer(token).act(&game, "choose", json!({"choice": "black"})).json;
    // The clock starts with the bot's stone, so all the time that has gone is the bot's.
    let [persons, bots] =
        [0, 1].map(|index| before["clock"]["remaining_ms"][index].as_i64().unwrap());
    assert!(bots < HOUR - 100 && bots < persons, "{}", before["clock"]);
    drop(server);
    let after = store.serve().get(&game).json;
    assert_eq!(after["clock"]["remaining_ms"][1], bots);
    for field in ["board", "bot", "opening", "setup", "version"] {
        assert_eq!(after[field], before[field], "{field}");
    }
}
