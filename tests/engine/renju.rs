//! Renju's forbidden moves, against the rule book's wording with sets of stones.

use std::collections::{BTreeSet, HashMap};

use inarow::engine::{
    Attempt, Forbidden, Game, Move, Outcome, Player, Point, Preset, ReachError, Rules, Turns,
    Unreachable, Win,
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    oracle::{Oracle, STEPS, along},
    play::{follow, steps},
    reach::{board_of, equals_exhaustive_play, picture, witnessed},
    seeded,
};

const BLACK: Player = Player::FIRST;
type Step = (i64, i64);

fn with(board: &Oracle, point: Point) -> Oracle {
    let mut board = board.clone();
    board.stones.insert(point, BLACK);
    board
}

fn run(board: &Oracle, point: Point, step: Step) -> BTreeSet<Point> {
    let arm = |way: i64| (0..).map(move |count| along(point, step, way * count));
    let is_black = |point: &Point| board.stones.get(point) == Some(&BLACK);
    arm(1).take_while(is_black).chain(arm(-1).take_while(is_black)).collect()
}

/// Each free point that makes a run of `length` through `point`, with the run's other stones.
fn completions(
    board: &Oracle,
    point: Point,
    step: Step,
    length: usize,
) -> Vec<(Point, BTreeSet<Point>)> {
    let free = (-4..=4).map(|count| along(point, step, count)).filter(|&free| board.is_open(free));
    let completed = free.map(|free| (free, run(&with(board, free), point, step)));
    completed
        .filter_map(|(free, mut run)| {
            (run.len() == length && run.remove(&free)).then_some((free, run))
        })
        .collect()
}

fn makes_five(board: &Oracle, point: Point) -> bool {
    STEPS.into_iter().any(|step| run(board, point, step).len() == 5)
}

pub fn forbidden(board: &Oracle, Move { point, player }: Move) -> Option<Forbidden> {
    let board = &with(board, point);
    if player != BLACK || makes_five(board, point) {
        return None;
    }
    let fours =
        STEPS.into_iter().flat_map(|step| completions(board, point, step, 5)).map(|(_, four)| four);
    let threes = STEPS.into_iter().flat_map(|step| {
        let is_straight = move |&(free, _): &(Point, _)| {
            completions(&with(board, free), point, step, 5).len() == 2
        };
        completions(board, point, step, 4).into_iter().filter(is_straight)
    });
    let threes = Vec::from_iter(threes);
    let count = |threes: &mut dyn Iterator<Item = &(Point, BTreeSet<Point>)>| {
        BTreeSet::from_iter(threes.map(|(_, three)| three)).len()
    };
    let is_playable = |&&(free, _): &&(Point, _)| {
        !makes_five(&with(board, free), free)
            && forbidden(board, Move { point: free, player }).is_none()
    };

    if STEPS.into_iter().any(|step| run(board, point, step).len() > 5) {
        Some(Forbidden::Overline)
    } else if BTreeSet::from_iter(fours).len() > 1 {
        Some(Forbidden::DoubleFour)
    } else {
        (count(&mut threes.iter()) > 1 && count(&mut threes.iter().filter(is_playable)) > 1)
            .then_some(Forbidden::DoubleThree)
    }
}

fn free_renju(rows: usize, cols: usize) -> Rules {
    Rules::bounded(rows, cols, 5).win(Win::Renju).turns(Turns::Free).build().unwrap()
}

#[test]
fn forbidden_points_equal_the_rule_book_on_crowded_boards() {
    let (mut random, mut seen) = (StdRng::seed_from_u64(1), HashMap::new());
    for round in 0..150 {
        let mut game = Game::new(free_renju(10, 10));
        for _ in 0..15 + round / 5 {
            let player = if random.random_bool(0.9) { BLACK } else { Player::SECOND };
            let attempt =
                Attempt::at(random.random_range(1..9), random.random_range(1..9)).by(player);
            if game.play(attempt).is_ok() && game.outcome().is_some() {
                game.undo();
            }
        }
        let oracle = Oracle::new(*game.rules(), game.moves());
        for stone in game.open_points().map(|point| Move { point, player: BLACK }) {
            let why = forbidden(&oracle, stone);
            assert_eq!(game.forbidden(stone), Ok(why), "{stone:?} after {:?}", game.moves());
            *seen.entry(format!("{why:?}")).or_insert(0) += 1;
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count > 20), "{seen:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn verdicts_equal_a_rescan_through_undo(side in 5..9_usize, is_free: bool, early_draw: bool, steps in steps(130)) {
        let turns = if is_free { Turns::Free } else { Turns::Alternate };
        follow(Rules::bounded(side, side, 5).win(Win::Renju).turns(turns).early_draw(early_draw).build().unwrap(), &steps);
    }
}

#[test]
fn reachability_equals_exhaustive_play_on_one_row() {
    for turns in [Turns::Free, Turns::Alternate] {
        let rules = Rules::bounded(1, 10, 5).win(Win::Renju).turns(turns).build().unwrap();
        equals_exhaustive_play(rules, rules.size().unwrap());
    }
}

/// Adds the outcome of every order of `stones` that is not cut short.
fn try_every_order(
    game: &mut Game,
    stones: &[Move],
    placed: usize,
    seen: &mut [bool],
    ends: &mut Vec<Option<Outcome>>,
) {
    if game.moves().len() == stones.len() {
        ends.push(game.outcome());
    } else if game.outcome().is_none() && !std::mem::replace(&mut seen[placed], true) {
        for (index, &stone) in stones.iter().enumerate() {
            if game.play(stone).is_ok() {
                try_every_order(game, stones, placed | 1 << index, seen, ends);
                game.undo();
            }
        }
    }
}

#[test]
fn a_board_ends_by_a_forbidden_move_only_if_every_order_does() {
    let (rules, mut random, mut seen) =
        (free_renju(9, 10), StdRng::seed_from_u64(2), BTreeSet::new());
    for _ in 0..150 {
        let points = (3..6)
            .flat_map(|row| (3..7).map(move |col| Point::new(row, col)))
            .chain([Point::new(2, 3), Point::new(4, 2)]);
        let stones = Vec::from_iter(points.filter_map(|point| match random.random_range(0..20) {
            0 => Some(Move { point, player: Player::SECOND }),
            roll => (roll > 4).then_some(Move { point, player: BLACK }),
        }));
        let mut ends = Vec::new();
        try_every_order(
            &mut Game::new(rules),
            &stones,
            0,
            &mut vec![false; 1 << stones.len()],
            &mut ends,
        );
        let best = ends.into_iter().min_by_key(|&end| end == Some(Outcome::ForbiddenMove));

        let oracle = Oracle::new(rules, &stones);
        let board = inarow::engine::Board::from_fn(rules.size().unwrap(), |point| {
            oracle.stones.get(&point).copied()
        });
        let answer = witnessed(&rules, &board);
        assert_ne!(answer, Err(ReachError::SearchLimit));
        assert_eq!(answer.ok().map(|verdict| verdict.outcome), best, "{stones:?}");
        seen.insert(format!("{best:?}"));
    }
    assert_eq!(seen.len(), 3, "{seen:?}");
}

#[test]
fn only_one_move_can_be_forbidden() {
    // The last stone of a block of nine always makes two threes.
    let (gap, block) = ("..............", "..XXX....XXX..");
    let board = picture(&[gap, gap, block, block, block, gap, gap]);
    assert_eq!(witnessed(&free_renju(7, 14), &board), Err(Unreachable::NoMoveOrder.into()));
}

#[test]
fn play_stops_at_an_overline() {
    let rules = Rules::bounded(3, 13, 5).win(Win::Renju).build().unwrap();
    let outcome = |rows| witnessed(&rules, &picture(rows)).map(|verdict| verdict.outcome);
    assert_eq!(
        outcome(&["XXXXXX.......", ".............", "O.O.O.O.O...."]),
        Ok(Some(Outcome::ForbiddenMove))
    );
    assert_eq!(
        outcome(&["XXXXXX.......", ".............", "O.O.O.O.O.O.."]),
        Err(Unreachable::NoMoveOrder.into())
    );
}

#[test]
fn a_game_lost_by_two_threes_leaves_a_board_that_another_order_reaches_safely() {
    let mut game = Game::new(Preset::Renju.rules());
    for (row, col) in [(7, 5), (14, 0), (7, 6), (14, 2), (9, 7), (14, 4), (8, 7), (14, 6), (7, 7)] {
        game.play(Attempt::at(row, col)).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::ForbiddenMove));
    assert_eq!(
        witnessed(game.rules(), &board_of(&game, game.rules().size().unwrap())).unwrap().outcome,
        None
    );
}
