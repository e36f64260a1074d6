//! Ratings and tournaments. On PostgreSQL, the players in a test use different replicas.

mod kills;
mod matching;
mod mishaps;
mod ratings;
mod tournaments;

use serde_json::{Value, json};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::harness::{Client, User, eventually};

/// Users named p0, p1 and so on, who use the two clients by turns.
fn people<const N: usize>(clients: &[Client; 2]) -> [User; N] {
    std::array::from_fn(|index| User::signed_in(&clients[index % 2], &format!("p{index}")))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn path_of(id: &Value) -> String {
    format!("/games/{}", id.as_str().unwrap())
}

/// Has the operator seat two users in a rated game of tic-tac-toe.
fn rated_game(first: &User, second: &User) -> String {
    let seat = |user: &User| json!({"user": user.user, "name": user.user[..2].to_uppercase()});
    first.admin().create(json!({"users": [seat(first), seat(second)], "rated": true}))
}

fn beat(winner: &User, loser: &User) -> String {
    let game = rated_game(winner, loser);
    loser.act(&game, "resign", json!({})).has(json!({}));
    game
}

/// A user's first rating, once it counts this many games.
#[track_caller]
fn rating_after(server: &Client, user: &str, games: u64) -> Value {
    let rating = || server.get(&format!("/users/{user}")).has(json!({})).json["ratings"][0].clone();
    let count = |rating: Value| {
        ["wins", "draws", "losses"]
            .map(|kind| rating[kind].as_u64().unwrap_or(0))
            .iter()
            .sum::<u64>()
    };
    eventually(|| count(rating()) >= games);
    assert_eq!(count(rating()), games);
    rating()
}

/// Counts a game, in which the first of the two got these points.
fn recompute(ratings: &mut [Glicko2Rating], [first, second]: [usize; 2], points: f64) {
    let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][(2.0 * points) as usize];
    (ratings[first], ratings[second]) =
        glicko2(&ratings[first], &ratings[second], &outcome, &Glicko2Config::new());
}

#[track_caller]
fn assert_is(shown: &Value, expected: Glicko2Rating) {
    for (field, number) in [("rating", expected.rating), ("deviation", expected.deviation)] {
        assert!(
            (shown[field].as_f64().unwrap() - number).abs() < 1e-6,
            "{shown} is not {expected:?}"
        );
    }
}

/// A tournament, as whoever made it reads it.
struct Event {
    path: String,
    organiser: Client,
}

impl Event {
    /// `settings` override those of a round robin of tic-tac-toe with no pause.
    #[track_caller]
    fn new(organiser: &Client, settings: Value, players: &[User]) -> Self {
        let created = organiser.post("/tournaments", Self::body(settings)).has(json!({}));
        assert_eq!(created.status, 201);
        let path = created.header("location").to_owned();
        for player in players {
            player
                .act(&path, "join", json!({"name": format!("Name {}", &player.user[..2])}))
                .has(json!({}));
        }
        Self { path, organiser: organiser.clone() }
    }

    fn body(settings: Value) -> Value {
        let game = json!({"move_ms": 600_000, "first_move_ms": 600_000});
        let mut body = json!({"name": "Cup", "format": "round_robin", "pause_ms": 0, "game": game});
        body.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        body
    }

    #[track_caller]
    fn start(self) -> Self {
        self.organiser.act(&self.path, "start", json!({})).has(json!({"status": "running"}));
        self
    }

    /// Follows it by long polls until it is as wanted.
    #[track_caller]
    fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut event = self.organiser.get(&self.path).has(json!({})).json;
        while !is_wanted(&event) {
            let next =
                self.organiser.get(&format!("{}?after={}", self.path, event["version"])).json;
            assert_ne!(next["version"], event["version"], "it hangs: {event}");
            event = next;
        }
        event
    }

    #[track_caller]
    fn finished(&self) -> Value {
        self.until(|event| event["status"] == "finished")
    }

    /// A round's pairings, once it has begun.
    #[track_caller]
    fn round(&self, round: u64) -> Vec<Value> {
        self.until(|event| event["round"].as_u64() >= Some(round));
        list(&self.organiser.get(&format!("{}/rounds/{round}", self.path)).json["pairings"])
            .to_vec()
    }
}

/// Decides a pairing's game for whoever is named `first` in it.
#[track_caller]
fn first_wins(server: &Client, pairing: &Value) {
    for game in list(&pairing["games"]) {
        server
            .admin()
            .act(&format!("/admin{}", path_of(game)), "end", json!({"winner": 1}))
            .has(json!({}));
    }
}

/// The standings as `[user, points, withdrawn]`, in the order of the users.
fn table(event: &Value) -> Value {
    let row = |row: &Value| json!([row["user"], row["points"], row["withdrawn"]]);
    let mut rows = Vec::from_iter(list(&event["standings"]).iter().map(row));
    rows.sort_by_key(Value::to_string);
    rows.into()
}
