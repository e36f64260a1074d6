//! Moves and undos, against the oracle.

use inarow::engine::{Attempt, Game, Line, MoveError, Outcome, Player, Point, Rules, Turns};
use proptest::prelude::*;

use crate::{
    oracle::{Oracle, any_rules, parts},
    seeded,
};

/// Each step is an undo, or a choice of point and of player.
pub fn steps(most: usize) -> impl Strategy<Value = Vec<Option<(usize, u64)>>> {
    prop::collection::vec(prop::option::weighted(0.75, (0..10_000_usize, 0..48_u64)), 0..most)
}

pub fn follow(rules: Rules, steps: &[Option<(usize, u64)>]) {
    let mut game = Game::new(rules);
    let points: Vec<_> = match rules.size() {
        Some(size) => size.points().collect(),
        None => (0..36).map(|at| Point::new(at / 6 - 3, at % 6 - 3)).collect(),
    };
    for &step in steps {
        let before = Oracle::new(rules, game.moves());
        let open: Vec<_> = points.iter().copied().filter(|&point| before.is_open(point)).collect();
        match step {
            Some((point, player)) if game.outcome().is_none() && !open.is_empty() => {
                if rules.size().is_some() {
                    assert_eq!(Vec::from_iter(game.open_points()), open);
                }
                let player = game.next().or(Player::new(player % u64::from(rules.players()) + 1));
                let stone =
                    game.play(Attempt::from(open[point % open.len()]).by(player.unwrap())).unwrap();
                let walked = Oracle::new(rules, game.moves()).lines_through(stone.point);
                assert_eq!(game.verdict().lines, Vec::from_iter(walked));
            }
            _ => {
                let last = game.moves().last().copied();
                assert_eq!(game.undo(), last);
            }
        }
        assert_eq!(
            parts(game.verdict()),
            Oracle::new(rules, game.moves()).judge(),
            "{:?}",
            game.moves()
        );
    }
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn counters_equal_a_rescan(
        rules in any_rules(prop::option::weighted(0.9, (1..7_usize, 1..7_usize, 1..8_u64))),
        steps in steps(90),
    ) {
        follow(rules, &steps);
    }

    #[test]
    fn counters_equal_a_rescan_where_k_is_the_side(
        rules in any_rules((1..6_usize).prop_map(|side| Some((side, side, side as u64)))),
        steps in steps(60),
    ) {
        follow(rules, &steps);
    }

    #[test]
    fn counters_equal_a_rescan_on_long_tracks(
        rules in any_rules((1..3_usize, 8..40_usize, 3..12_u64).prop_map(Some)),
        steps in steps(70),
    ) {
        follow(rules, &steps);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn counters_equal_a_rescan_on_the_largest_small_boards_and_beyond(
        rules in any_rules((32..34_usize, 30..34_u64).prop_map(|(side, k)| Some((side, side, k)))),
        steps in steps(700),
    ) {
        follow(rules, &steps);
    }
}

#[test]
fn a_huge_board_dies_on_the_stone_that_spoils_its_last_line() {
    let side = 10_000;
    let rules = Rules::bounded(side, side, side as u64).turns(Turns::Free).early_draw(true);
    let mut game = Game::new(rules.build().unwrap());
    let side = side as i64;
    // Each player gets a stone in every row, column and diagonal, and O's last is the one on a diagonal.
    for row in 0..side {
        game.play(Attempt::at(row, 3 * row % side).by(Player::FIRST)).unwrap();
    }
    game.play(Attempt::at(1, side - 2).by(Player::FIRST)).unwrap();
    game.play(Attempt::at(2, side - 3).by(Player::SECOND)).unwrap();
    for row in 0..side {
        game.play(Attempt::at(row, (3 * row + 1) % side).by(Player::SECOND)).unwrap();
    }
    assert_eq!(game.outcome(), None);
    game.play(Attempt::at(7, 7).by(Player::SECOND)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::DeadPosition));
    game.undo();
    assert!(!game.verdict().draw_inevitable);
}

#[test]
fn a_run_of_any_length_wins_on_the_stone_that_closes_its_gap() {
    for (side, k) in [(32, 31), (33, 7), (33, 8), (33, 9), (33, 17), (33, 32), (300, 299)] {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let rules = Rules::bounded(side, side, k as u64).turns(Turns::Free);
            let mut game = Game::new(rules.build().unwrap());
            // The run ends on the board's last row or column.
            let point = |at: i64| {
                let along = side as i64 - k + at;
                Point::new(
                    down * along,
                    if right < 0 { side as i64 - 1 - along } else { right * along },
                )
            };
            for gap in 0..k {
                for at in (0..k).filter(|&at| at != gap).chain([gap]) {
                    assert_eq!(game.outcome(), None);
                    game.play(Attempt::from(point(at)).by(Player::FIRST)).unwrap();
                }
                assert_eq!(game.verdict().lines, [Line { from: point(0), to: point(k - 1) }]);
                while game.undo().is_some() {}
            }
        }
    }
}

#[test]
fn an_unbounded_board_reaches_its_last_coordinate_and_no_further() {
    let far = Point::MAX_COORDINATE;
    let mut game = Game::new(Rules::unbounded(2).build().unwrap());
    for beyond in [far + 1, -far - 1, i64::MAX, i64::MIN] {
        assert_eq!(game.play(Attempt::at(beyond, 0)), Err(MoveError::OutOfBounds(None)));
    }
    for (row, col) in [(far, -far), (-far, far), (far - 1, 1 - far)] {
        game.play(Attempt::at(row, col)).unwrap();
    }
    assert_eq!(game.verdict().winner(), Some(Player::FIRST));
}
