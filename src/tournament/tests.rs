use std::{
    collections::BTreeSet,
    env,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use super::*;
use crate::{
    engine::Preset,
    session::{GameCreated, GameId, Name, Score},
};

fn user(place: usize) -> UserId {
    UserId::new(&place.to_string()).unwrap()
}

fn started(format: Format, players: usize, rounds: Option<usize>, legs: usize) -> Tournament {
    let game = GameCreated::new(0, (&Preset::Gomoku.rules()).into(), Vec::new(), None);
    let name = Name::new(Some("Cup")).unwrap().unwrap();
    let settings = Settings {
        name,
        format,
        rounds,
        legs,
        game,
        starts_at: None,
        pause_ms: 0,
        is_listed: false,
    };
    let mut tournament = Tournament::new(settings, None);
    (0..players).for_each(|place| tournament.join(&user(place), None).unwrap());
    tournament.start(0).unwrap();
    tournament
}

/// Plays a round. `decide` is given each game's players, with whoever begins it first.
fn play_round(tournament: &mut Tournament, seed: u64, mut decide: impl FnMut([usize; 2]) -> Leg) {
    tournament.begin_round(tournament.rounds.len(), tournament.pair(seed), 0);
    tournament.advance(0);
    while tournament.stage == Stage::Round {
        let results =
            Vec::from_iter(Vec::from_iter(tournament.games_to_make()).into_iter().map(|fixture| {
                let (id, game) = tournament.make_game(fixture, 0).unwrap();
                let seats = game.seats.unwrap().taken;
                (
                    id,
                    decide(
                        [0, 1].map(|seat| {
                            seats[seat].user.as_ref().unwrap().as_str().parse().unwrap()
                        }),
                    ),
                )
            }));
        tournament.record(&results);
        tournament.advance(0);
    }
}

/// The lower place is the stronger, and the first move helps.
fn chance(random: &mut StdRng, [first, second]: [usize; 2]) -> Leg {
    let is_won = random.random_bool((second as f64 + 2.0) / ((first + second) as f64 + 3.0));
    Leg::Played(match random.random_ratio(1, 8) {
        true => Score::Draw,
        false if is_won => Score::FirstWins,
        false => Score::SecondWins,
    })
}

/// What the rules speak of, counted apart from the code under test.
#[derive(Default, Clone)]
struct Tally {
    points: f64,
    byes: usize,
    imbalance: i32,
    met: BTreeSet<usize>,
}

/// Holds a round to the rules that both formats share, and gives its summed gaps in points.
fn check_round(round: &[Pairing], tallies: &mut [Tally], present: &[usize], bye: f64) -> f64 {
    let (before, mut seen, mut gaps) = (tallies.to_vec(), Vec::new(), 0.0);
    for pairing in round {
        match *pairing {
            Pairing::Bye(player) => {
                assert!(present.iter().all(|&other| before[other].byes >= before[player].byes));
                tallies[player].byes += 1;
                tallies[player].points += bye;
                seen.push(player);
            }
            Pairing::Games([first, second], ref legs) => {
                assert!(tallies[first].met.insert(second) && tallies[second].met.insert(first));
                gaps += (before[first].points - before[second].points).abs();
                tallies[first].imbalance += 1;
                tallies[second].imbalance -= 1;
                for [won, lost] in legs.iter().map(|leg| leg.score().unwrap().points()) {
                    tallies[first].points += won;
                    tallies[second].points += lost;
                }
                // Nobody is put out by three where the other way round would have spared both.
                let [ahead, behind] = [before[first].imbalance, before[second].imbalance];
                assert!(ahead < 2 && behind > -2 || ahead <= behind);
                seen.extend([first, second]);
            }
        }
    }
    seen.sort_unstable();
    assert_eq!(seen, present);
    assert_eq!(round.iter().filter(|pairing| pairing.legs().is_empty()).count(), present.len() % 2);
    gaps
}

/// The least sum of gaps over every way to pair these players, by trying them all.
fn least_gaps(players: &[usize], tallies: &[Tally]) -> Option<f64> {
    let Some((&one, rest)) = players.split_first() else { return Some(0.0) };
    let with = |&other: &usize| {
        let rest = Vec::from_iter(rest.iter().copied().filter(|&player| player != other));
        Some((tallies[one].points - tallies[other].points).abs() + least_gaps(&rest, tallies)?)
    };
    rest.iter().filter(|other| !tallies[one].met.contains(other)).filter_map(with).reduce(f64::min)
}

fn sizes(random: &mut StdRng) -> (usize, usize) {
    let players: usize = random.random_range(5..=200);
    (players, random.random_range(3..=9).min(players - 1))
}

#[test]
fn five_hundred_swiss_events_keep_the_rules() {
    let (mut finishes, mut out_by_three) = (0, 0);
    for seed in 0..500 {
        let mut random = StdRng::seed_from_u64(seed);
        let ((mut players, rounds), legs) = (sizes(&mut random), 1 + usize::from(seed % 4 == 0));
        let mut tournament = started(Format::Swiss, players, Some(rounds), legs);
        let (mut tallies, mut present) =
            (vec![Tally::default(); players], Vec::from_iter(0..players));
        for round in 0..rounds {
            if seed % 3 == 0 && round > 0 {
                tournament.leave(&user(present.remove(random.random_range(0..present.len()))));
                tournament.join(&user(players), None).unwrap();
                present.push(players);
                tallies.push(Tally::default());
                players += 1;
            }
            play_round(&mut tournament, seed, |pair| chance(&mut random, pair));
            let Some(pairings) = tournament.rounds.get(round) else { break };
            check_round(pairings, &mut tallies, &present, legs as f64);
        }
        assert_eq!(tournament.stage, Stage::Finished { at: 0 });
        assert!(tournament.rounds.len() == rounds || 2 * rounds > present.len());
        for row in tournament.standings() {
            let tally =
                &tallies[row.entrant.user.as_ref().unwrap().as_str().parse::<usize>().unwrap()];
            assert_eq!(row.points, tally.points);
            assert_eq!(
                row.buchholz,
                tally.met.iter().map(|&other| tallies[other].points).sum::<f64>()
            );
        }
        finishes += players;
        out_by_three += tallies.iter().filter(|tally| tally.imbalance.abs() > 2).count();
    }
    println!("{out_by_three} of {finishes} players ended more than two first moves out");
    assert!(200 * out_by_three < finishes);
}

#[test]
fn a_small_swiss_has_the_least_gaps_and_ends_only_when_no_pairing_is_left() {
    for seed in 0..200 {
        let mut random = StdRng::seed_from_u64(seed);
        let present = Vec::from_iter(0..2 * random.random_range(1..=5));
        let mut tournament = started(Format::Swiss, present.len(), Some(20), 1);
        let mut tallies = vec![Tally::default(); present.len()];
        for round in 0.. {
            let least = least_gaps(&present, &tallies);
            play_round(&mut tournament, seed, |pair| chance(&mut random, pair));
            let gaps = tournament
                .rounds
                .get(round)
                .map(|round| check_round(round, &mut tallies, &present, 1.0));
            assert_eq!(gaps, least);
            if gaps.is_none() {
                break;
            }
        }
    }
}

#[test]
fn the_longest_swiss_with_the_widest_gaps_is_paired() {
    let mut tournament = started(Format::Swiss, 41, Some(20), 2);
    let (mut tallies, present) = (vec![Tally::default(); 41], Vec::from_iter(0..41));
    for round in 0..20 {
        let by_strength = |[a, b]: [usize; 2]| {
            Leg::Played(if a < b { Score::FirstWins } else { Score::SecondWins })
        };
        play_round(&mut tournament, 0, by_strength);
        check_round(&tournament.rounds[round], &mut tallies, &present, 2.0);
    }
    assert_eq!(tournament.standings()[0].points, 40.0);
}

#[test]
#[ignore = "needs Python's py4swiss: see docs/internals/development.md"]
fn swiss_gaps_are_within_a_tenth_of_py4swiss() {
    let events = env::var("INAROW_TEST_SWISS_EVENTS").map_or(10, |count| count.parse().unwrap());
    let mut peer = Command::new("python3");
    let mut peer = peer
        .arg("tests/py4swiss_gaps.py")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut questions, mut answers) =
        (peer.stdin.take().unwrap(), BufReader::new(peer.stdout.take().unwrap()).lines());
    let (mut ours, mut theirs) = (0.0, 0.0);
    for seed in 0..events {
        let mut random = StdRng::seed_from_u64(seed);
        let (players, rounds) = sizes(&mut random);
        let mut tournament = started(Format::Swiss, players, Some(rounds), 1);
        let (mut tallies, mut history) = (vec![Tally::default(); players], Vec::new());
        for round in 0..rounds {
            play_round(&mut tournament, seed, |pair| chance(&mut random, pair));
            let Some(pairings) = tournament.rounds.get(round) else { break };
            let gaps = check_round(pairings, &mut tallies, &Vec::from_iter(0..players), 1.0);
            // The first round has no gaps.
            if round > 0 {
                writeln!(
                    questions,
                    "{}",
                    json!({"rounds": rounds, "players": players, "history": history})
                )
                .unwrap();
                if let Ok(their_gaps) = answers.next().unwrap().unwrap().parse::<f64>() {
                    (ours, theirs) = (ours + gaps, theirs + their_gaps);
                }
            }
            history.push(Vec::from_iter(pairings.iter().map(|pairing| match pairing {
                Pairing::Bye(player) => json!([player, null, "bye"]),
                Pairing::Games([first, second], legs) => json!([first, second, legs[0].score()]),
            })));
        }
    }
    drop(questions);
    assert!(peer.wait().unwrap().success());
    println!("Over {events} events, the gaps sum to {ours}, and py4swiss's to {theirs}");
    assert!(theirs > 0.0 && ours <= 1.1 * theirs);
}

#[test]
fn in_a_round_robin_all_meet_once_and_are_first_as_often_as_second() {
    for players in 2..=32 {
        let mut tournament = started(Format::RoundRobin, players, None, 1);
        let mut tallies = vec![Tally::default(); players];
        while tournament.ended_at().is_none() {
            play_round(&mut tournament, 0, |_| Leg::Played(Score::Draw));
            check_round(
                tournament.rounds.last().unwrap(),
                &mut tallies,
                &Vec::from_iter(0..players),
                0.0,
            );
            assert!(tallies.iter().all(|tally| tally.imbalance.abs() <= 2));
        }
        assert!(
            tallies
                .iter()
                .all(|tally| tally.met.len() == players - 1 && tally.imbalance.abs() <= 1)
        );
        assert!(
            tournament
                .standings()
                .iter()
                .all(|row| row.rank == 1 && 2.0 * row.points == players as f64 - 1.0)
        );
    }
}

#[test]
fn standings_break_ties_and_share_ranks() {
    // 0 beats 1 and 2, who draw, and both beat 3, who draws with 0.
    let mut tournament = started(Format::RoundRobin, 4, None, 1);
    while tournament.ended_at().is_none() {
        play_round(&mut tournament, 0, |[a, b]| match a + b {
            3 => Leg::Played(Score::Draw),
            _ => Leg::Played(if a < b { Score::FirstWins } else { Score::SecondWins }),
        });
    }
    let rows = tournament
        .standings()
        .into_iter()
        .map(|row| (row.rank, row.points, row.buchholz, row.berger));
    assert_eq!(
        Vec::from_iter(rows),
        [(1, 2.5, 3.5, 3.25), (2, 1.5, 4.5, 1.25), (2, 1.5, 4.5, 1.25), (4, 0.5, 5.5, 1.25)]
    );
}

#[test]
fn only_two_no_shows_running_withdraw_a_player() {
    let mut tournament = started(Format::RoundRobin, 6, None, 1);
    for (is_absent, is_withdrawn) in
        [(true, false), (false, false), (true, false), (true, true), (false, true)]
    {
        play_round(&mut tournament, 0, |pair| match pair {
            [0, _] if is_absent => Leg::NoShow(Score::SecondWins),
            [_, 0] if is_absent => Leg::NoShow(Score::FirstWins),
            _ => Leg::Played(Score::Draw),
        });
        let withdrawn =
            Vec::from_iter(tournament.entrants.iter().map(|entrant| entrant.is_withdrawn));
        assert_eq!(withdrawn, [is_withdrawn, false, false, false, false, false]);
    }
    let legs = tournament.rounds[4].iter().flat_map(Pairing::legs);
    assert_eq!(legs.filter(|leg| matches!(leg, Leg::Forfeit(_))).count(), 1);
    assert_eq!(tournament.standings()[5].points, 0.5);
}

/// Begins a round of four players, and gives the games of its first legs.
fn in_play(format: Format, legs: usize) -> (Tournament, Vec<GameId>) {
    let mut tournament = started(format, 4, None, legs);
    tournament.begin_round(0, tournament.pair(0), 0);
    let fixtures = Vec::from_iter(tournament.games_to_make()).into_iter();
    let games = fixtures.map(|fixture| tournament.make_game(fixture, 0).unwrap().0).collect();
    (tournament, games)
}

#[test]
fn a_deserted_round_robin_waits_out_no_pause() {
    for (format, due_at) in [(Format::RoundRobin, 0), (Format::Swiss, 1000)] {
        let (mut tournament, games) = in_play(format, 1);
        tournament.settings.pause_ms = 1000;
        (0..3).for_each(|place| tournament.leave(&user(place)));
        tournament.record(&[0, 1].map(|board| (games[board], Leg::Played(Score::Draw))));
        tournament.advance(0);
        assert_eq!(tournament.due_at(), Some(due_at));
    }
}

#[test]
fn cancelling_settles_the_legs_that_had_not_begun() {
    let (mut tournament, games) = in_play(Format::Swiss, 2);
    tournament.cancel(0).unwrap();
    assert!(tournament.games_to_abort() == games);
    tournament.record(&[0, 1].map(|board| (games[board], Leg::Played(Score::Void))));
    assert!(tournament.rounds[0].iter().all(Pairing::is_over));
}
