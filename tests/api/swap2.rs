//! The Swap2 opening.

use serde_json::{Value, json};

use crate::harness::{Server, seated};

const HOUR: i64 = 3_600_000;

fn at(step: &str, next: u32, swapped: bool) -> Value {
    json!({"opening/rule": "swap2", "opening/step": step, "opening/swapped": swapped, "next": next})
}

#[test]
fn each_way_through_the_opening_leaves_white_to_move() {
    let server = Server::start();
    for (first, second, swapped) in [
        ("white", "", false),
        ("black", "", true),
        ("place_two", "black", false),
        ("place_two", "white", true),
    ] {
        let (game, [opener, other]) =
            seated(&server, json!({"rules": "gomoku", "opening": "swap2"}));
        other.act(&game, "move", json!({"row": 0, "col": 0})).refused(409, "not_your_turn");
        opener.act(&game, "choose", json!({"choice": "black"})).refused(409, "wrong_step");
        opener.play(&game, 0, 0).has(at("place_three", 1, false));
        opener.play(&game, 0, 1).has(json!({"last_move": {"row": 0, "col": 1, "player": 2}}));
        opener.play(&game, 0, 2).has(at("choose", 2, false));
        other.act(&game, "move", json!({"row": 1, "col": 1})).refused(409, "wrong_step");
        server.get(&format!("{game}/legal-moves")).has(json!({"moves": []}));
        opener.act(&game, "choose", json!({"choice": first})).refused(409, "not_your_turn");
        let mut chosen = other.act(&game, "choose", json!({"choice": first}));
        if !second.is_empty() {
            chosen.has(at("place_two", 2, false));
            other.play(&game, 0, 3);
            other.play(&game, 0, 4).has(at("choose_again", 1, false));
            opener.act(&game, "choose", json!({"choice": "place_two"})).refused(409, "wrong_step");
            chosen = opener.act(&game, "choose", json!({"choice": second}));
        }
        let (black, white) = if swapped { (&other, &opener) } else { (&opener, &other) };
        assert_eq!(chosen.has(at("done", 2, swapped)).json["players"][1]["user"], white.user);
        black.act(&game, "undo", json!({})).refused(409, "nothing_to_undo");
        white.play(&game, 7, 7);
        black.act(&game, "resign", json!({})).has(json!({"winner": 2, "ended_by": 1}));

        black.act(&game, "rematch", json!({}));
        let next = white.act(&game, "rematch", json!({})).json["rematch"].take();
        other.play(&format!("/games/{}", next.as_str().unwrap()), 0, 0).has(at(
            "place_three",
            1,
            false,
        ));
    }
}

#[test]
fn clocks_offers_and_keys_go_with_the_seat() {
    let server = Server::start();
    let clock = json!({"initial_ms": HOUR, "increment_ms": 10 * HOUR});
    let (game, [opener, other]) =
        seated(&server, json!({"rules": "gomoku", "opening": "swap2", "clock": clock}));
    (0..3).for_each(|col| _ = opener.play(&game, 0, col));
    other.act(&game, "choose", json!({"choice": "place_two"}));
    let keyed = other.header("idempotency-key", "k");
    let stone = json!({"row": 1, "col": 0, "player": 2});
    keyed.act(&game, "move", stone.clone()).has(json!({}));
    other.act(&game, "move", json!({"row": 1, "col": 1, "player": 1})).has(json!({}));
    opener.act(&game, "draw", json!({}));
    let swapped = opener
        .header("idempotency-key", "k")
        .act(&game, "choose", json!({"choice": "white"}))
        .has(json!({}))
        .json;
    assert_eq!(swapped["offers"]["draw"], json!([2]));
    // Each has finished two steps, and only the opener's clock is running.
    let hours = swapped["clock"]["remaining_ms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|time| (time.as_i64().unwrap() + HOUR / 2) / HOUR);
    assert_eq!((Vec::from_iter(hours), &swapped["clock"]["running"]), (vec![21, 21], &json!(2)));
    assert_eq!(keyed.act(&game, "move", stone).header("idempotent-replayed"), "true");
}
