//! Published counts of games and positions.

use std::collections::HashSet;

use inarow::engine::{Board, Game, Player, Point, Preset, Rules, Size, reach};

/// Calls `visit` on every position that play reaches, going on from it only when told to.
fn explore(game: &mut Game, visit: &mut impl FnMut(&Game) -> bool) {
    if visit(game) {
        for point in Vec::from_iter(game.open_points()) {
            game.play(point).unwrap();
            explore(game, visit);
            game.undo();
        }
    }
}

fn positions_by_ply(rules: Rules, plies: usize) -> Vec<usize> {
    let mut seen = vec![HashSet::new(); plies + 1];
    let bits = |point: Point, player: Player| {
        u128::from(player.number()) << (2 * (point.row * 7 + point.col))
    };
    explore(&mut Game::new(rules), &mut |game| {
        let key: u128 = game.moves().iter().map(|stone| bits(stone.point, stone.player)).sum();
        seen[game.moves().len()].insert(key) && game.moves().len() < plies
    });
    seen.iter().map(HashSet::len).collect()
}

/// OEIS A061526 to A061529.
#[test]
fn tic_tac_toe_has_255_168_games() {
    let mut by_winner = [0; 3];
    explore(&mut Game::new(Preset::TicTacToe.rules()), &mut |game| {
        if let Some(outcome) = game.outcome() {
            by_winner[usize::from(outcome.winner().map_or(0, Player::number))] += 1;
        }
        true
    });
    assert_eq!(by_winner, [46_080, 131_184, 77_904]);
    assert_eq!(by_winner.iter().sum::<u32>(), 255_168);
}

#[test]
fn exactly_5478_of_the_19_683_boards_are_reachable() {
    let (mut reachable, mut finished) = (0, [0; 3]);
    for number in 0..19_683_u64 {
        let digit = |point: Point| number / 3_u64.pow((point.row * 3 + point.col) as u32) % 3;
        let board = Board::from_fn(Size::new(3, 3).unwrap(), |point| Player::new(digit(point)));
        if let Ok(reached) = reach(&Preset::TicTacToe.rules(), &board) {
            reachable += 1;
            if let Some(outcome) = reached.verdict.outcome {
                finished[usize::from(outcome.winner().map_or(0, Player::number))] += 1;
            }
        }
    }
    assert_eq!((reachable, finished), (5478, [16, 626, 316]));
}

/// OEIS A212693.
#[test]
fn connect_four_has_the_published_positions_by_ply() {
    let published = [1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275, 558_186];
    assert_eq!(positions_by_ply(Preset::ConnectFour.rules(), 9), published);
}

#[test]
fn four_by_four_with_gravity_has_161_029_positions() {
    let rules = Rules::bounded(4, 4, 4).gravity(true).build().unwrap();
    assert_eq!(positions_by_ply(rules, 16).iter().sum::<usize>(), 161_029);
}
