//! Reachability, against exhaustive play.

use std::collections::HashMap;

use inarow::engine::{
    Attempt, Board, Game, Outcome, Player, Point, Preset, ReachError, Rules, Size, Unreachable,
    Verdict, Win, reach,
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{oracle::any_rules, seeded};

pub fn board_of(game: &Game, size: Size) -> Board {
    Board::from_fn(size, |point| game.at(point))
}

pub fn picture(rows: &[&str]) -> Board {
    let mark = |point: Point| rows[point.row as usize].as_bytes()[point.col as usize];
    let size = Size::new(rows.len(), rows[0].len()).unwrap();
    Board::from_fn(size, |point| {
        Player::new(b".XO".iter().position(|&known| known == mark(point))? as u64)
    })
}

/// A board as a number, with one digit a cell.
fn digit_weight(rules: &Rules, size: Size, point: Point) -> u64 {
    u64::from(rules.players() + 1).pow((point.row * size.cols() as i64 + point.col) as u32)
}

fn play_all(game: &mut Game, size: Size, number: u64, reached: &mut HashMap<u64, Verdict>) {
    // A board counts as lost by a forbidden move only if no other order reaches it.
    if reached.get(&number).is_some_and(|known| known.outcome != Some(Outcome::ForbiddenMove)) {
        return;
    }
    reached.insert(number, game.verdict());
    for point in size.points() {
        for player in (1..=game.rules().players().into()).filter_map(Player::new) {
            if game.play(Attempt::from(point).by(player)).is_ok() {
                let digit = u64::from(player.number()) * digit_weight(game.rules(), size, point);
                play_all(game, size, number + digit, reached);
                game.undo();
            }
        }
    }
}

/// The verdict that `reach` gives, after checking that its witness replays to the same.
#[track_caller]
pub fn witnessed(rules: &Rules, board: &Board) -> Result<Verdict, ReachError> {
    let reached = reach(rules, board)?;
    let mut game = Game::new(*rules);
    for &stone in &reached.moves {
        game.play(stone).unwrap();
    }
    assert_eq!((&board_of(&game, board.size()), &game.verdict()), (board, &reached.verdict));
    Ok(reached.verdict)
}

pub fn equals_exhaustive_play(rules: Rules, size: Size) {
    let mut reached = HashMap::new();
    play_all(&mut Game::new(rules), size, 0, &mut reached);
    let base = u64::from(rules.players() + 1);
    for number in 0..base.pow(size.area() as u32) {
        let board = Board::from_fn(size, |point| {
            Player::new(number / digit_weight(&rules, size, point) % base)
        });
        let answer = witnessed(&rules, &board);
        assert!(matches!(answer, Ok(_) | Err(ReachError::Unreachable(_))), "{board:?}");
        assert_eq!(answer.ok().as_ref(), reached.get(&number), "{rules:?} {board:?}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn reachability_equals_exhaustive_play(
        rules in any_rules(prop::option::weighted(0.9, (1..5_usize, 1..9_usize, 1..5_u64))),
    ) {
        let mut size = rules.size().or(Size::new(2, 3)).unwrap();
        let is_small = |size: Size| f64::from(rules.players() + 1).powi(size.area() as i32) <= 20_000.0;
        if rules.size().is_none() && !is_small(size) {
            size = Size::new(1, 3).unwrap();
        }
        prop_assume!(is_small(size));
        equals_exhaustive_play(rules, size);
    }
}

#[test]
fn reachability_equals_exhaustive_play_where_overlines_cross() {
    let wins = [Win::Exact, Win::Caro, Win::CaroOverline];
    for (win, gravity) in wins.into_iter().flat_map(|win| [(win, false), (win, true)]) {
        let rules = Rules::bounded(3, 4, 2).win(win).gravity(gravity).build().unwrap();
        equals_exhaustive_play(rules, rules.size().unwrap());
    }
}

/// Plays at random, passing over moves that end the game, until few cells are left.
pub fn long_random_game(rules: Rules, seed: u64) -> Game {
    let (size, mut random) = (rules.size().unwrap(), StdRng::seed_from_u64(seed));
    let mut game = Game::new(rules);
    for _ in 0..2 * size.area() {
        let row = (!rules.gravity()).then(|| random.random_range(0..size.rows() as i64));
        let attempt =
            Attempt { row, col: random.random_range(0..size.cols() as i64), player: None };
        if game.play(attempt).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

#[test]
fn boards_from_long_games_are_reached_within_the_limit() {
    let cases = [
        (Preset::ConnectFour.rules(), 2000),
        (Preset::GomokuStandard.rules(), 200),
        (Preset::Renju.rules(), 100),
        (Preset::Caro.rules(), 100),
        (Rules::bounded(15, 15, 5).win(Win::CaroOverline).build().unwrap(), 100),
        (Preset::Connect6.rules(), 20),
        (Rules::bounded(15, 15, 2).win(Win::Exact).build().unwrap(), 50),
        (Rules::bounded(12, 12, 4).gravity(true).players(6).build().unwrap(), 50),
        (Rules::bounded(12, 12, 5).gravity(true).build().unwrap(), 100),
        (Rules::bounded(40, 40, 3).win(Win::Exact).build().unwrap(), 20),
        (Rules::bounded(30, 30, 5).gravity(true).players(3).build().unwrap(), 20),
        (Rules::bounded(200, 200, 9).gravity(true).build().unwrap(), 3),
    ];
    for (rules, games) in cases {
        for seed in 0..games {
            let game = long_random_game(rules, seed);
            let board = board_of(&game, rules.size().unwrap());
            assert_eq!(witnessed(&rules, &board), Ok(game.verdict()), "{rules:?}, seed {seed}");
        }
    }
}

#[test]
fn a_connect_four_board_that_fails_only_at_the_first_move_is_searched_to_the_end() {
    // X has no stone on the bottom row, so cannot have moved first.
    let board = picture(&["XOXOXOX", "XOXOXOX", "OXOXOXO", "XXOXXOX", "XXOXXOX", "OOOOOOO"]);
    let rules = Rules::bounded(6, 7, 8).gravity(true).build().unwrap();
    assert_eq!(reach(&rules, &board).unwrap_err(), Unreachable::NoMoveOrder.into());
}

#[test]
fn a_dead_board_needs_a_last_stone_that_killed_it() {
    let (rules, board) = (Rules::bounded(2, 4, 3), picture(&["XOOX", "XOOX"]));
    assert!(reach(&rules.build().unwrap(), &board).is_ok());
    assert_eq!(
        reach(&rules.early_draw(true).build().unwrap(), &board),
        Err(Unreachable::NoMoveOrder.into())
    );
}
