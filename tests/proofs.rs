//! Replays proven wins on the referee, against every legal reply.
//!
//! `INAROW_TEST_PROOFS=n` checks n proofs under each set of rules.

use std::{collections::HashSet, env};

use inarow::{
    engine::{Game, Player, Point, Rules, Turns, Win},
    search::{
        Budget, Searcher,
        tools::{self, Value},
    },
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// It asks the search only for the attacker's moves. The referee says what they are worth.
struct Checker<'a> {
    game: Game,
    attacker: Player,
    searcher: &'a mut Searcher,
    won: HashSet<Vec<(Point, Player)>>,
    /// By ply, the attacker's last move there. Against a reply that changes nothing, it wins again.
    earlier: Vec<Option<Point>>,
    /// The attacker's last winning stone.
    finisher: Option<Point>,
}

impl Checker<'_> {
    fn after(&mut self, point: Point, wins: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.game.play(point).is_err() {
            return false;
        }
        let is_won = match self.game.outcome() {
            Some(outcome) => outcome.winner() == Some(self.attacker),
            None => wins(self),
        };
        self.game.undo();
        is_won
    }

    fn is_won(&mut self) -> bool {
        if self.game.next() != Some(self.attacker) {
            let replies = Vec::from_iter(self.game.open_points());
            return replies.into_iter().all(|reply| self.after(reply, Self::is_won));
        }
        if self.finishes_again() || self.wins_again() || self.finishes() {
            return true;
        }
        let mut stones =
            Vec::from_iter(self.game.moves().iter().map(|stone| (stone.point, stone.player)));
        stones.sort_unstable();
        if !self.won.insert(stones) {
            return true;
        }
        let (found, _) = tools::solve(self.searcher, &self.game, Budget::nodes(3_000_000)).unwrap();
        assert_eq!(found.value, Value::Win, "{:?}", self.game.moves());
        self.earlier[self.game.moves().len()] = Some(found.point);
        self.after(found.point, Self::is_won)
    }

    fn finishes_again(&mut self) -> bool {
        self.finisher.is_some_and(|point| self.after(point, |_| false))
    }

    fn finishes(&mut self) -> bool {
        let found = Vec::from_iter(self.game.open_points())
            .into_iter()
            .find(|&point| self.after(point, |_| false));
        self.finisher = found.or(self.finisher);
        found.is_some()
    }

    /// Whether the earlier moves win here too, leaving the defender no more than one reply each time.
    fn wins_again(&mut self) -> bool {
        let Some(point) = self.earlier[self.game.moves().len()] else { return false };
        self.after(point, |checker| {
            if checker.game.next() == Some(checker.attacker) {
                return checker.finishes_again() || checker.wins_again();
            }
            let mut real = Vec::from_iter(checker.game.open_points()).into_iter();
            let mut loses_at_once = |reply| {
                checker.after(reply, |checker| checker.finishes_again() || checker.finishes())
            };
            match [(); 2].map(|()| real.find(|&reply| !loses_at_once(reply))) {
                [Some(reply), None] => checker.after(reply, Self::wins_again),
                [first, _] => first.is_none(),
            }
        })
    }
}

/// Plays on from random openings, and checks the first proof of each game.
fn check_proofs(rules: Rules) {
    let wanted = env::var("INAROW_TEST_PROOFS").map_or(6, |count| count.parse().unwrap());
    let (mut random, mut searcher) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Searcher::new(1, 1 << 24));
    let (mut proofs, mut positions) = (0, 0);
    while proofs < wanted {
        let mut game = tools::opening(rules, &mut random);
        while let Some((found, _)) = tools::solve(&mut searcher, &game, Budget::nodes(3000)) {
            let attacker = match (found.value, game.next()) {
                (Value::Win, mover) => mover.unwrap(),
                (Value::Loss, Some(Player::FIRST)) => Player::SECOND,
                (Value::Loss, _) => Player::FIRST,
                _ => {
                    game.play(found.point).unwrap();
                    continue;
                }
            };
            let (won, earlier) = (HashSet::new(), vec![None; rules.size().unwrap().area()]);
            let mut checker =
                Checker { game, attacker, searcher: &mut searcher, won, earlier, finisher: None };
            assert!(checker.is_won(), "{:?}", checker.game.moves());
            (proofs, positions) = (proofs + 1, positions + checker.won.len());
            break;
        }
    }
    println!("{proofs} proofs, {positions} positions");
    assert!(positions > 3 * proofs);
}

fn five(win: Win) -> Rules {
    Rules::bounded(11, 11, 5).win(win).build().unwrap()
}

#[test]
fn gomoku_proofs_hold() {
    check_proofs(five(Win::AtLeast));
}

#[test]
fn standard_proofs_hold() {
    check_proofs(five(Win::Exact));
}

#[test]
fn renju_proofs_hold() {
    check_proofs(five(Win::Renju));
}

#[test]
fn caro_proofs_hold() {
    check_proofs(five(Win::Caro));
    check_proofs(five(Win::CaroOverline));
}

#[test]
fn connect6_proofs_hold() {
    check_proofs(Rules::bounded(7, 7, 5).turns(Turns::Connect6).build().unwrap());
}
