//! The rules as the manual words them, with no counters and no care for speed.

use std::collections::{BTreeMap, BTreeSet};

use inarow::engine::{Line, Move, Outcome, Player, Point, Rules, Turns, Verdict, Win};
use proptest::prelude::*;

pub const STEPS: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn along(point: Point, (down, right): (i64, i64), count: i64) -> Point {
    Point::new(point.row + down * count, point.col + right * count)
}

/// The outcome, the lines, who is next, and whether a draw is inevitable.
pub type Judgement = (Option<Outcome>, Vec<Line>, Option<Player>, bool);

pub fn parts(verdict: Verdict) -> Judgement {
    (verdict.outcome, verdict.lines, verdict.next, verdict.draw_inevitable)
}

#[derive(Clone)]
pub struct Oracle {
    pub rules: Rules,
    pub stones: BTreeMap<Point, Player>,
    last: Option<Move>,
}

impl Oracle {
    pub fn new(rules: Rules, moves: &[Move]) -> Self {
        Self {
            rules,
            last: moves.last().copied(),
            stones: moves.iter().map(|stone| (stone.point, stone.player)).collect(),
        }
    }

    /// The O(n) check: walk out from one stone.
    pub fn lines_through(&self, point: Point) -> BTreeSet<Line> {
        let player = self.stones[&point];
        let mut lines = BTreeSet::new();
        for step in STEPS {
            let own = |count| self.stones.get(&along(point, step, count)) == Some(&player);
            let back = (1..).take_while(|&count| own(-count)).count() as i64;
            let forth = (1..).take_while(|&count| own(count)).count() as i64;
            let (length, k) = ((back + forth + 1) as u64, self.rules.k());
            let wins = match self.rules.win() {
                Win::AtLeast => length >= k,
                Win::Exact => length == k,
                Win::Renju => length == k || (length > k && player != Player::FIRST),
                Win::Caro | Win::CaroOverline => {
                    let blocks = |count| {
                        self.stones
                            .get(&along(point, step, count))
                            .is_some_and(|&other| other != player)
                    };
                    (length == k || (length > k && self.rules.win() == Win::CaroOverline))
                        && !(blocks(-back - 1) && blocks(forth + 1))
                }
                other => panic!("no restatement of {other:?}"),
            };
            if wins {
                lines.insert(Line {
                    from: along(point, step, -back),
                    to: along(point, step, forth),
                });
            }
        }
        lines
    }

    fn is_dead(&self) -> bool {
        let Some(size) = self.rules.size() else { return false };
        let k = self.rules.k() as i64;
        size.points().all(|start| {
            STEPS.into_iter().filter(|&step| size.contains(along(start, step, k - 1))).all(|step| {
                let marks = (0..k).filter_map(|count| self.stones.get(&along(start, step, count)));
                BTreeSet::from_iter(marks).len() > 1
            })
        })
    }

    fn mover(&self) -> Option<Player> {
        let turn = match self.rules.turns() {
            Turns::Alternate => self.stones.len(),
            Turns::Connect6 => {
                (0..).flat_map(|turn| vec![turn; turn.min(1) + 1]).nth(self.stones.len()).unwrap()
            }
            Turns::Free => return None,
            other => panic!("no restatement of {other:?}"),
        };
        Player::new(turn as u64 % u64::from(self.rules.players()) + 1)
    }

    /// The full rescan.
    pub fn judge(&self) -> Judgement {
        let lines =
            BTreeSet::from_iter(self.stones.keys().flat_map(|&point| self.lines_through(point)));
        let is_dead = self.is_dead();
        let outcome = if let Some(line) = lines.first() {
            let maker = self.stones[&line.from];
            let other = Player::new(3_u64.saturating_sub(maker.number().into()));
            Some(Outcome::Line { winner: if self.rules.misere() { other.unwrap() } else { maker } })
        } else if self.rules.win() == Win::Renju
            && self.last.is_some_and(|last| crate::renju::forbidden(self, last).is_some())
        {
            Some(Outcome::ForbiddenMove)
        } else if self.rules.size().is_some_and(|size| size.area() == self.stones.len()) {
            Some(Outcome::FullBoard)
        } else {
            (is_dead && self.rules.early_draw()).then_some(Outcome::DeadPosition)
        };
        (outcome, Vec::from_iter(lines), self.mover().filter(|_| outcome.is_none()), is_dead)
    }

    pub fn is_open(&self, point: Point) -> bool {
        let on_board = |point| self.rules.size().is_none_or(|size| size.contains(point));
        let is_free = |point| on_board(point) && !self.stones.contains_key(&point);
        is_free(point) && !(self.rules.gravity() && is_free(along(point, (1, 0), 1)))
    }
}

/// Any rules on a board with these sides, or on none.
pub fn any_rules(
    sides: impl Strategy<Value = Option<(usize, usize, u64)>>,
) -> impl Strategy<Value = Rules> {
    let players = prop_oneof![4 => Just(2), 2 => Just(3), 1 => 2..=16_u8];
    let wins = prop::sample::select(&[Win::AtLeast, Win::Exact, Win::Caro, Win::CaroOverline]);
    let turns = prop::sample::select(&[Turns::Alternate, Turns::Free, Turns::Connect6]);
    (sides, players, wins, turns, any::<[bool; 2]>(), prop::bool::weighted(0.2), 1..6_u64)
        .prop_filter_map(
            "the rules have no meaning",
            |(sides, players, win, turns, [gravity, early_draw], misere, k)| {
                let rules = sides
                    .map_or(Rules::unbounded(k), |(rows, cols, k)| Rules::bounded(rows, cols, k));
                rules
                    .players(players)
                    .win(win)
                    .turns(turns)
                    .gravity(gravity)
                    .early_draw(early_draw)
                    .misere(misere)
                    .build()
                    .ok()
            },
        )
}
