//! Users meet and play while the server is killed again and again. `INAROW_TEST_KILLS` says how often.

use std::{
    env,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::harness::{Client, Store, User, eventually, on_stores};

on_stores!([sqlite, postgres]: kills_lose_no_move_and_leave_every_list_true);

const DRAWN_GAME: [[i64; 2]; 9] =
    [[0, 0], [1, 1], [0, 2], [0, 1], [2, 1], [1, 0], [1, 2], [2, 2], [2, 0]];

/// Two users with a queue of their own, and what has been acknowledged to them.
struct Pair {
    users: [User; 2],
    wish: Value,
    games: Vec<String>,
    /// In the newest game.
    moves: usize,
}

impl Pair {
    /// Takes one step, unless the server is gone. A step that got no answer is taken again.
    fn step(&mut self, server: &Client) -> Option<()> {
        let post = |user: &User, key: &str, path: &str, body: &Value| {
            let client = user.on(server).header("idempotency-key", key);
            client
                .try_send("POST", path, body.to_string().as_bytes())
                .ok()
                .map(|reply| reply.has(json!({})))
        };
        if self.moves == DRAWN_GAME.len() {
            let first = post(&self.users[0], "unused", "/match", &self.wish)?;
            assert_eq!(post(&self.users[1], "unused", "/match", &self.wish)?.path(), first.path());
            self.users.rotate_left(usize::from(first.json["seat"]["player"] == 2));
            self.games.push(first.path());
            self.moves = 0;
        } else {
            let ([row, col], path) =
                (DRAWN_GAME[self.moves], format!("{}/move", self.games.last()?));
            let reply = post(
                &self.users[self.moves % 2],
                &self.moves.to_string(),
                &path,
                &json!({"row": row, "col": col}),
            )?;
            self.moves += 1;
            reply.has(json!({"move_count": self.moves, "version": self.moves + 1}));
        }
        Some(())
    }

    fn assert_listed(&self, server: &Client) {
        for user in self.users.each_ref().map(|user| user.on(server)) {
            assert!(user.games("status=playing").is_empty());
            let (mut listed, mut cursor) = (Vec::new(), Some(String::new()));
            while let Some(from) = cursor {
                let page = user.get(&format!("/me/games?status=over&limit=100&cursor={from}")).json;
                for game in page["games"].as_array().unwrap() {
                    assert_eq!(
                        (&game["version"], &game["end"]),
                        (&json!(10), &json!("full_board"))
                    );
                    listed.push(format!("/games/{}", game["id"].as_str().unwrap()));
                }
                cursor = page["cursor"].as_str().map(String::from);
            }
            assert!(listed.iter().eq(self.games.iter().rev()));
        }
    }
}

fn kills_lose_no_move_and_leave_every_list_true(store: &Store) {
    let kills = env::var("INAROW_TEST_KILLS").map_or(30, |count| count.parse().unwrap());
    let (mut server, mut random, steps) =
        (store.serve(), StdRng::seed_from_u64(1), AtomicUsize::new(0));
    let mut pairs = Vec::from_iter((0..6).map(|queue| Pair {
        users: [(); 2].map(|()| User::guest(&server)),
        wish: json!({"first_move_ms": 3_600_000, "move_ms": 3_600_000 + queue}),
        games: Vec::new(),
        moves: DRAWN_GAME.len(),
    }));
    for _ in 0..kills {
        let (client, before) = (server.clone(), steps.load(SeqCst));
        thread::scope(|scope| {
            for pair in &mut pairs {
                scope.spawn(|| {
                    while pair.step(&client).is_some() {
                        steps.fetch_add(1, SeqCst);
                    }
                });
            }
            eventually(|| steps.load(SeqCst) > before + 6);
            thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
            server.kill();
        });
        server = store.serve();
    }
    for pair in &mut pairs {
        pair.step(&server).unwrap();
        while pair.moves < DRAWN_GAME.len() {
            pair.step(&server).unwrap();
        }
        pair.assert_listed(&server);
    }
    let games = pairs.iter().map(|pair| pair.games.len()).sum::<usize>();
    assert_eq!(store.query("SELECT origin FROM {games}").len(), games);
    println!("{kills} kills, {games} games, {} moves", games * DRAWN_GAME.len());
}
