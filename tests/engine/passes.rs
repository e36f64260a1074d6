//! Passing, against the oracle and exhaustive play.

use std::collections::{BTreeSet, HashSet};

use inarow::engine::{Board, Game, Move, Outcome, Player, Ply, Rules, Win, reach};
use proptest::prelude::*;

use crate::{
    oracle::{Oracle, parts},
    play::steps,
    reach::board_of,
    seeded,
};

const WINS: [Win; 4] = [Win::AtLeast, Win::Exact, Win::Caro, Win::CaroOverline];

fn rules(sides: impl Strategy<Value = (usize, usize, u64)>) -> impl Strategy<Value = Rules> {
    (sides, prop::sample::select(&WINS), any::<[bool; 2]>()).prop_map(
        |((rows, cols, k), win, [misere, early_draw])| {
            Rules::bounded(rows, cols, k)
                .win(win)
                .misere(misere)
                .early_draw(early_draw)
                .passes(true)
                .build()
                .unwrap()
        },
    )
}

/// Adds each board that play can reach. `seen` holds the positions, with whose turn it is and whether they follow a pass.
fn play_all(
    game: &mut Game,
    seen: &mut HashSet<String>,
    boards: &mut BTreeSet<Vec<Option<Player>>>,
) {
    let size = game.rules().size().unwrap();
    let cells = Vec::from_iter(size.points().map(|point| game.at(point)));
    let follows_a_pass = matches!(game.plies().next_back(), Some(Ply::Pass(_)));
    if !seen.insert(format!("{cells:?} {:?} {follows_a_pass}", game.next())) {
        return;
    }
    boards.insert(cells);
    let Some(player) = game.next() else { return };
    let stones = Vec::from_iter(game.open_points().map(|point| Ply::Stone(Move { point, player })));
    for ply in stones.into_iter().chain([Ply::Pass(player)]) {
        game.replay(ply).unwrap();
        play_all(game, seen, boards);
        game.take_back();
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_with_passes_equals_a_rescan(rules in rules((1..6_usize, 1..6_usize, 2..6_u64)), steps in steps(80)) {
        let (mut game, mut plies) = (Game::new(rules), Vec::new());
        for step in steps {
            let open = Vec::from_iter(game.open_points());
            match step.filter(|_| game.outcome().is_none()) {
                Some((_, ..12)) => plies.push(Ply::Pass(game.pass().unwrap())),
                Some((point, _)) => plies.push(Ply::Stone(game.play(open[point % open.len()]).unwrap())),
                None => assert_eq!(game.take_back(), plies.pop()),
            }
            let stones = Vec::from_iter(plies.iter().filter_map(|ply| ply.stone()));
            let (outcome, lines, _, is_dead) = Oracle::new(rules, &stones).judge();
            let outcome = outcome.or(matches!(plies[..], [.., Ply::Pass(_), Ply::Pass(_)]).then_some(Outcome::Passes));
            let next = Player::new(plies.len() as u64 % 2 + 1).filter(|_| outcome.is_none());
            assert_eq!(parts(game.verdict()), (outcome, lines, next, is_dead));
            assert_eq!((Vec::from_iter(game.plies()), game.moves()), (plies.clone(), &stones[..]));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn reachability_with_passes_equals_exhaustive_play(rules in rules((1..3_usize, 2..5_usize, 2..4_u64))) {
        let (size, mut boards) = (rules.size().unwrap(), BTreeSet::new());
        play_all(&mut Game::new(rules), &mut HashSet::new(), &mut boards);
        for number in 0..3_u64.pow(size.area() as u32) {
            let board = Board::from_fn(size, |at| Player::new(number / 3_u64.pow((at.row * size.cols() as i64 + at.col) as u32) % 3));
            let reached = reach(&rules, &board);
            assert_eq!(reached.is_ok(), boards.contains(&Vec::from_iter(size.points().map(|point| board.at(point)))), "{board:?}");
            if let Ok(reached) = reached {
                let mut game = Game::new(rules);
                reached.plies(&rules).into_iter().for_each(|ply| game.replay(ply).unwrap());
                let ends_with_a_pass = matches!(game.plies().next_back(), Some(Ply::Pass(_)));
                assert!(!ends_with_a_pass || rules.win() != Win::AtLeast, "{board:?}");
                assert_eq!((board_of(&game, size), game.verdict()), (board, reached.verdict));
            }
        }
    }
}
