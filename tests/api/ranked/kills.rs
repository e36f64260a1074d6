//! A rated Swiss runs to its end while its servers are killed again and again.

use std::{
    collections::BTreeSet,
    sync::{
        RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use skillratings::glicko2::Glicko2Rating;

use super::{Event, assert_is, list, path_of, people, rating_after, recompute};
use crate::harness::{ADMIN_KEY, Client, SECRET_FLAGS, Store, User, eventually, on_stores};

on_stores!([sqlite, postgres]: standings_and_ratings_equal_a_recomputation_from_the_games);

const PLAYERS: usize = 64;
const ROUNDS: u64 = 6;

/// Makes a random move if it is the player's turn. None if there is none to make, or the server is gone.
fn make_a_move(player: &User, random: &mut StdRng) -> Option<()> {
    let games = player.try_send("GET", "/me/games?status=playing", b"").ok()?.json;
    let game = games["games"].get(0).filter(|game| game["next"] == game["seat"]["player"])?;
    let free = Vec::from_iter((0..9).filter(|cell| game["board"][cell / 3][cell % 3] == 0));
    let cell = free.choose(random)?;
    let body = json!({"row": cell / 3, "col": cell % 3, "position": game["position"]}).to_string();
    let reply = player.try_send("POST", &(path_of(&game["id"]) + "/move"), body.as_bytes()).ok()?;
    (reply.status == 200).then_some(())
}

fn standings_and_ratings_equal_a_recomputation_from_the_games(store: &Store) {
    let (mut servers, clients) = store.serve_users(&[]);
    let players = people::<PLAYERS>(&clients);
    let game = json!({"move_ms": 3_600_000, "first_move_ms": 3_600_000, "rated": true});
    let settings = json!({"format": "swiss", "rounds": ROUNDS, "game": game});
    let mut event = Event::new(&clients[0].admin(), settings, &players).start();
    let replicas = RwLock::new(Vec::from_iter(servers.iter().map(|server| Client::clone(server))));
    let (is_over, moves, mut kills) = (AtomicBool::new(false), AtomicUsize::new(0), 0);
    thread::scope(|scope| {
        for (seed, team) in (0..).zip(players.chunks(PLAYERS / 4)) {
            let (replicas, is_over, moves) = (&replicas, &is_over, &moves);
            scope.spawn(move || {
                let mut random = StdRng::seed_from_u64(seed);
                for player in team.iter().cycle().take_while(|_| !is_over.load(SeqCst)) {
                    let player = player.on(replicas.read().unwrap().choose(&mut random).unwrap());
                    match make_a_move(&player, &mut random) {
                        Some(()) => _ = moves.fetch_add(1, SeqCst),
                        None => thread::sleep(Duration::from_millis(2)),
                    }
                }
            });
        }
        let mut random = StdRng::seed_from_u64(PLAYERS as u64);
        // The bound only ends a test that would otherwise hang.
        while kills < 2000 && servers[0].get(&event.path).json["status"] == "running" {
            thread::sleep(Duration::from_millis(random.random_range(0..200)));
            let victims = random.random_range(0..servers.len())..servers.len();
            servers.rotate_left(1);
            victims.clone().for_each(|index| servers[index].kill());
            for index in victims {
                servers[index] =
                    store.serve_with(&[&SECRET_FLAGS[..], &["--admin-key", ADMIN_KEY]].concat());
                replicas
                    .write()
                    .unwrap()
                    .splice(.., servers.iter().map(|server| Client::clone(server)));
                kills += 1;
            }
        }
        is_over.store(true, SeqCst);
    });
    println!("{kills} kills, {} moves", moves.load(SeqCst));
    assert!(kills >= 10);
    event.organiser = servers[0].admin();
    assert_true_to_its_games(&event);
    assert_eq!(store.query("SELECT origin FROM {games}").len(), PLAYERS / 2 * ROUNDS as usize);
    eventually(|| {
        store.query("SELECT 'row' FROM {legs} UNION SELECT 'row' FROM {live} UNION SELECT 'row' FROM {jobs}").is_empty()
    });
}

fn assert_true_to_its_games(event: &Event) {
    let (end, server) = (event.finished(), &event.organiser);
    let place = |user: &Value| user.as_str().unwrap()[1..].parse::<usize>().unwrap();
    let (mut ratings, mut results) = ([Glicko2Rating::new(); PLAYERS], vec![Vec::new(); PLAYERS]);
    for pairing in (1..=ROUNDS).flat_map(|round| event.round(round)) {
        let game = server.get(&path_of(&pairing["games"][0])).json;
        let both @ [first, second] = [0, 1].map(|seat| place(&game["players"][seat]["user"]));
        let points = game["winner"].as_f64().map_or(0.5, |winner| 2.0 - winner);
        assert_eq!(both, [place(&pairing["first"]), place(&pairing["second"])]);
        assert_eq!(pairing["points"], json!([points, 1.0 - points]));
        assert!(
            (game["players"][0]["rating"].as_f64().unwrap() - ratings[first].rating).abs() < 1e-6
        );
        recompute(&mut ratings, both, points);
        results[first].push((second, points));
        results[second].push((first, 1.0 - points));
    }
    let total = |player: usize| results[player].iter().map(|(_, points)| points).sum::<f64>();
    let merit = |player: usize| {
        let games = || results[player].iter();
        let buchholz = games().map(|&(opponent, _)| total(opponent)).sum();
        [total(player), buchholz, games().map(|&(opponent, points)| points * total(opponent)).sum()]
    };
    assert_eq!(list(&end["standings"]).len(), PLAYERS);
    for row in list(&end["standings"]) {
        let player = place(&row["user"]);
        assert_eq!(json!([row["points"], row["buchholz"], row["berger"]]), json!(merit(player)));
        assert_eq!(
            row["rank"],
            1 + (0..PLAYERS).filter(|&other| merit(other) > merit(player)).count()
        );
        assert_eq!(
            BTreeSet::from_iter(results[player].iter().map(|(opponent, _)| opponent)).len(),
            ROUNDS as usize
        );
        assert_is(&rating_after(server, &format!("p{player}"), ROUNDS), ratings[player]);
    }
}
