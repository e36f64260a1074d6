//! Judges every move of a game, from the last to the first, so that each proof helps with the next.

use super::{
    Finding, Score, Searcher, Value, budget::Budget, finding::Goal, gravity::book, tactics,
};
use crate::engine::{Game, Player, Point};

pub struct Review {
    pub moves: Vec<ReviewedMove>,
    /// The loser's first move in the closing run of their moves that are all proven losses.
    pub turning_point: Option<usize>,
}

/// Both findings are from the side of its player.
#[derive(Clone, Copy)]
pub struct ReviewedMove {
    pub player: Player,
    pub played: Finding,
    /// The value of the position that it was played in, and the best move there.
    pub best: Finding,
}

impl Searcher {
    /// Reviews a game under supported rules, finished or not. `winner` gets no turning point.
    pub(crate) fn review(
        &mut self,
        mut game: Game,
        winner: Option<Player>,
        budget: &mut Budget,
    ) -> Review {
        self.tables.grow_older();
        let mut moves = Vec::new();
        let mut next = self.examine_in_turn(&game, false, budget);
        while let Some((point, player)) = tactics::last_play(&game) {
            let followed = next.map(|next| next.preceded_by(point, tactics::moves_again(&game)));
            let played =
                tactics::ending(&game).or(followed).unwrap_or(Finding::guess(point, Score::EVEN));
            game.take_back();
            let listed = book::findings(&game).unwrap_or_default();
            let listed = listed.into_iter().find(|listed| listed.point == point);
            let played = listed.unwrap_or(played);
            let found = match played.value {
                Value::Win if listed.is_none() => Some(played),
                _ => self.examine_in_turn(&game, played.is_proven(), budget),
            };
            // A short search can pick the very move that a longer one has just refuted.
            let is_refuted = |found: &Finding| {
                played.value == Value::Loss && !found.is_proven() && found.point == point
            };
            let found = found.map(|found| match is_refuted(&found) {
                true => Finding { point: self.other_than(point, &game, budget), ..found },
                false => found,
            });
            let (played, best) =
                reconciled(played, found.unwrap_or(Finding::guess(point, played.score)));
            moves.push(ReviewedMove { player, played, best });
            next = Some(best);
        }
        moves.reverse();
        Review { turning_point: turning_point(&moves, winner), moves }
    }

    /// The most promising move but this one, if there is another.
    fn other_than(&mut self, point: Point, game: &Game, budget: &mut Budget) -> Point {
        let choices = tactics::choices(game, budget).points;
        let ranked = self.ranked(game, choices, budget);
        ranked.into_iter().find(|&other| other != point).unwrap_or(point)
    }

    /// Examines a position with its share of the budget, which is larger just before a proven one.
    fn examine_in_turn(
        &mut self,
        game: &Game,
        is_next_proven: bool,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let positions_left = game.ply() as u32 + 1;
        let share = budget.left()
            / if is_next_proven { positions_left.div_ceil(8).max(3) } else { positions_left };
        let is_possible = !share.is_zero() || book::findings(game).is_some();
        is_possible
            .then(|| budget.within(share, |budget| self.examine(game, Goal::Review, budget)))?
    }
}

/// Makes the findings for the played move and the best move consistent with each other.
fn reconciled(played: Finding, found: Finding) -> (Finding, Finding) {
    let is_same = played.point == found.point;
    match found.value {
        Value::Loss => (Finding::proven(played.point, Value::Loss, None), found),
        Value::Win | Value::Draw if is_same => (found, found),
        Value::Draw if !played.is_proven() => {
            (Finding::guess(played.point, played.score.min(Score::EVEN)), found)
        }
        Value::Win | Value::Draw => (played, found),
        // What was played has been searched a move deeper.
        Value::Unknown if is_same || played.score >= found.score => {
            (played, Finding::guess(played.point, played.score))
        }
        Value::Unknown => (played, found),
    }
}

fn turning_point(moves: &[ReviewedMove], winner: Option<Player>) -> Option<usize> {
    let loser = loser(moves.last()?).filter(|&loser| Some(loser) != winner)?;
    let own = moves.iter().enumerate().rev().filter(|(_, at)| at.player == loser);
    own.take_while(|(_, at)| at.played.value == Value::Loss).map(|(index, _)| index).last()
}

/// Who has lost after the game's last move, or is proven to be losing.
fn loser(last: &ReviewedMove) -> Option<Player> {
    match last.played.value {
        Value::Win => Some(last.player.opponent()),
        Value::Loss => Some(last.player),
        Value::Draw | Value::Unknown => None,
    }
}
