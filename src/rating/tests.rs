use std::f64::consts::PI;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

/// A rating, a deviation and a volatility.
type Triple = (f64, f64, f64);

/// Steps 2 to 8 of Glickman's "Example of the Glicko-2 system". The root of step 5 is found by bisection.
fn by_the_paper((rating, deviation, sigma): Triple, games: &[(Triple, f64)]) -> Triple {
    let (mu, phi) = ((rating - 1500.0) / 173.7178, deviation / 173.7178);
    if games.is_empty() {
        return (rating, (173.7178 * (phi * phi + sigma * sigma).sqrt()).min(350.0), sigma);
    }
    let (mut information, mut surplus) = (0.0, 0.0);
    for &((rating, deviation, _), points) in games {
        let g = 1.0 / (1.0 + 3.0 * (deviation / 173.7178 / PI).powi(2)).sqrt();
        let expected = 1.0 / (1.0 + (-g * (mu - (rating - 1500.0) / 173.7178)).exp());
        information += g * g * expected * (1.0 - expected);
        surplus += g * (points - expected);
    }
    let (v, delta, a) = (1.0 / information, surplus / information, (sigma * sigma).ln());
    let f = |x: f64| {
        let spread = phi * phi + v + x.exp();
        x.exp() * (delta * delta - spread) / (2.0 * spread * spread) - (x - a) / 0.25
    };
    let (mut low, mut high) = (a - 1.0, a + 1.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        *(if f(middle) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let sigma = (low / 2.0).exp();
    let variance = 1.0 / (1.0 / (phi * phi + sigma * sigma) + 1.0 / v);
    (1500.0 + 173.7178 * (mu + variance * surplus), 173.7178 * variance.sqrt(), sigma)
}

#[track_caller]
fn assert_close(ours: Glicko2Rating, (rating, deviation, volatility): Triple, within: f64) {
    assert!((ours.rating - rating).abs() < within, "{ours:?} against {rating}");
    assert!((ours.deviation - deviation).abs() < within, "{ours:?} against {deviation}");
    assert!(
        (ours.volatility - volatility).abs() < within / 1000.0,
        "{ours:?} against {volatility}"
    );
}

#[test]
fn glickmans_worked_example() {
    let (player, published) = ((1500.0, 200.0, 0.06), (1464.06, 151.52, 0.05999));
    let games =
        [((1400.0, 30.0, 0.06), 1.0), ((1550.0, 100.0, 0.06), 0.0), ((1700.0, 300.0, 0.06), 0.0)];
    let outcome = |points| if points == 1.0 { Outcomes::WIN } else { Outcomes::LOSS };
    let results = games.map(|(opponent, points)| (opponent.into(), outcome(points)));
    // The paper rounds at each step.
    assert_close(glicko2_rating_period(&player.into(), &results, &SYSTEM), published, 0.01);
    assert_close(by_the_paper(player, &games).into(), published, 0.01);
}

#[test]
fn ten_thousand_games_agree_with_the_paper() {
    const PLAYERS: usize = 60;
    let mut random = StdRng::seed_from_u64(1);
    let mut ours = [Rating::default(); PLAYERS];
    let mut theirs = [((1500.0, 350.0, 0.06), 0); PLAYERS];
    let (mut now, mut provisional) = (0, 0);
    for game in 0..10_000 {
        // Once, nobody plays for so long that every deviation reaches its cap.
        now += if game == 7000 { 1500 * WEEK } else { random.random_range(0..WEEK / 8) };
        let [a, b] = rand::seq::index::sample_array(&mut random, PLAYERS).unwrap();
        let score = match random.random_range(0..a + b + 10) {
            dice if dice < a => Score::FirstWins,
            dice if dice < a + b => Score::SecondWins,
            _ => Score::Draw,
        };
        let [first, second] = [a, b].map(|player| {
            let (rating, played_at) = theirs[player];
            let rested = (0..(now - played_at) / WEEK).fold(rating, |r, _| by_the_paper(r, &[]));
            assert_eq!(ours[player].is_provisional_at(now), rested.1 > 110.0);
            provisional += usize::from(rested.1 > 110.0);
            rested
        });
        theirs[a] = (by_the_paper(first, &[(second, score.points()[0])]), now);
        theirs[b] = (by_the_paper(second, &[(first, score.points()[1])]), now);
        [ours[a], ours[b]] = Rating::after_game([ours[a], ours[b]], score, now);
        for player in [a, b] {
            assert_close(ours[player].glicko, theirs[player].0, 0.01);
        }
    }
    assert!((1000..19_000).contains(&provisional), "{provisional}");
    let games: usize = ours.iter().map(|rating| rating.wins + rating.draws + rating.losses).sum();
    assert_eq!(games, 20_000);
}
