//! Whether play from the empty board can arrive at a given one.

mod order;
mod schedule;
mod survey;

use self::order::OrderSearch;
use super::{
    Allowance, Board, Game, Line, Move, MoveError, Outcome, Player, Ply, Point, RenjuSearchLimit,
    Rules, Verdict, Win, forbidden_within, win::Run,
};

/// A board that play can arrive at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached {
    /// The state of play on it.
    pub verdict: Verdict,
    /// The stones in one legal order. Where players may pass, that can need [`Self::plies`].
    pub moves: Vec<Move>,
}

impl Reached {
    /// The moves with the passes that they need, under the rules that they were found for.
    pub fn plies(&self, rules: &Rules) -> Vec<Ply> {
        let mut plies = Vec::with_capacity(self.moves.len());
        let pass_unless_turn_of = |player: Player, plies: &mut Vec<Ply>| {
            let other = rules.mover(plies.len()).filter(|&mover| rules.passes() && mover != player);
            plies.extend(other.map(Ply::Pass));
        };
        for &stone in &self.moves {
            pass_unless_turn_of(stone.player, &mut plies);
            plies.push(Ply::Stone(stone));
        }
        self.verdict.next.into_iter().for_each(|next| pass_unless_turn_of(next, &mut plies));
        plies
    }

    /// Where players may pass, makes `next` the one to move if the game goes on. One of the other
    /// player's stones is put last if it can be, since after a closing pass `next` could draw by passing.
    pub(crate) fn give_turn(&mut self, rules: &Rules, next: Player) {
        const TRIES: usize = 16;
        self.verdict.next = self.verdict.outcome.is_none().then_some(next);
        if self.verdict.next.is_none() || self.moves.last().is_none_or(|last| last.player != next) {
            return;
        }
        let others = (0..self.moves.len()).rev().filter(|&index| self.moves[index].player != next);
        let mut orders = others.take(TRIES).map(|index| {
            let mut order = self.moves.clone();
            order[index..].rotate_left(1);
            order
        });
        let goes_on = |order: &Vec<Move>| {
            let mut game = Game::new(rules.with_free_turns());
            order.iter().all(|&stone| game.play(stone).is_ok()) && game.outcome().is_none()
        };
        if let Some(order) = orders.find(goes_on) {
            self.moves = order;
        }
    }

    /// The game of these moves, under the rules that they were found for.
    pub(crate) fn into_game(self, rules: Rules) -> Result<Game, MoveError> {
        let mut game = Game::new(rules);
        self.plies(&rules).into_iter().try_for_each(|ply| game.replay(ply))?;
        Ok(game)
    }
}

/// Why [`reach`] found no move order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReachError {
    /// There is none.
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
    /// The board's size differs from the rules', or it holds a player that they do not have.
    #[error("the board does not fit the rules: check its size and the number of players")]
    Misfit,
    /// The search passed its limit, so the answer is unknown.
    #[error("the search for a move order passed its limit; judge the list of moves instead")]
    SearchLimit,
}

impl From<RenjuSearchLimit> for ReachError {
    fn from(_: RenjuSearchLimit) -> Self {
        Self::SearchLimit
    }
}

/// Why no play arrives at a board. The first variant that applies is the one given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreachable {
    /// The turn order cannot give the players these numbers of stones.
    #[error("{player} has {has} of the {total} stones, but the turn order gives them {due}")]
    WrongCount {
        /// The first player whose count is wrong.
        player: Player,
        /// The stones that they have.
        has: usize,
        /// The stones that they should have.
        due: usize,
        /// The stones on the board.
        total: usize,
    },
    /// Under gravity, this stone has an empty cell below it.
    #[error("the stone at {0} has an empty cell below it")]
    FloatingStone(Point),
    /// The last move cannot have made this line along with the others.
    #[error("play went on after a win: the last move cannot have made the line from {} to {} and every other", .0.from, .0.to)]
    PlayedAfterWin(Line),
    /// Every order of these stones has an illegal move or ends the game too soon.
    #[error("every order of these stones breaks the rules or ends the game too soon")]
    NoMoveOrder,
}

/// Decides whether play from the empty board can arrive at `board`. The answer is exact.
///
/// Under unbounded rules the board is a window on the plane, with its top left at `[0, 0]`.
/// A Renju board ends by a forbidden move only if every order of its stones does.
/// Where players may pass, Black is to move unless White has fewer stones.
pub fn reach(rules: &Rules, board: &Board) -> Result<Reached, ReachError> {
    let in_turn = reach_without_passing(rules, board);
    let is_settled = |reached: &Reached| reached.verdict.outcome != Some(Outcome::ForbiddenMove);
    if !rules.passes() || in_turn.as_ref().is_ok_and(is_settled) {
        return in_turn;
    }
    // Passes can put the stones in any order.
    let mut reached = reach_without_passing(&rules.with_free_turns(), board)?;
    let blacks = reached.moves.iter().filter(|stone| stone.player == Player::FIRST).count();
    let next = if 2 * blacks > reached.moves.len() { Player::SECOND } else { Player::FIRST };
    reached.give_turn(rules, next);
    Ok(reached)
}

/// A position to be searched, in which `next` is to move whatever the numbers of stones.
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub(crate) fn compose(rules: Rules, board: &Board, next: Player) -> Result<Game, ReachError> {
    let game_of =
        |reached: Reached, rules| reached.into_game(rules).or(Err(ReachError::SearchLimit));
    match reach_without_passing(&rules, board) {
        Ok(reached)
            if reached.verdict.next == Some(next) && rules.begins_turn(reached.moves.len()) =>
        {
            game_of(reached, rules)
        }
        _ => {
            let free = rules.with_free_turns();
            Ok(game_of(reach_without_passing(&free, board)?, free)?.composed(rules, next))
        }
    }
}

fn reach_without_passing(rules: &Rules, board: &Board) -> Result<Reached, ReachError> {
    let placed = count_stones(rules, board)?;
    if rules.gravity()
        && let Some(point) = floating_stone(board)
    {
        return Err(Unreachable::FloatingStone(point).into());
    }

    let last_mover = placed.checked_sub(1).and_then(|before| rules.mover(before));
    let could_be_last = |point: Point| {
        let on_top = !rules.gravity() || board.at(Point::new(point.row - 1, point.col)).is_none();
        on_top && last_mover.is_none_or(|player| board.at(point) == Some(player))
    };
    let draw_inevitable = rules.size().is_some() && survey::is_dead(board, rules.k());
    let (lines, finishers) = final_runs(rules, board, could_be_last)?;
    if rules.gravity() && !schedule::is_possible(rules, board, placed) {
        return Err(Unreachable::NoMoveOrder.into());
    }
    let search = |last_stones: Option<&[Point]>| {
        OrderSearch::new(rules, board, last_stones.unwrap_or_default()).order(last_stones)
    };

    // Where the game is over, only some stones can have come last.
    let (mut outcome, mut moves) = if let Some(finishers) = &finishers {
        let by_line =
            lines.first().map(|line| Outcome::Line { winner: rules.line_winner(line.player) });
        (by_line.or(Some(Outcome::ForbiddenMove)), search(Some(finishers))?)
    } else {
        let ended_early = rules.early_draw() && draw_inevitable && placed > 0;
        let killers = ended_early.then(|| survey::sole_spoilers(board, rules.k(), could_be_last));
        (Outcome::draw(rules, placed, draw_inevitable), search(killers.as_deref())?)
    };
    if moves.is_none() && finishers.is_none() && rules.win() == Win::Renju {
        (outcome, moves) =
            (Some(Outcome::ForbiddenMove), search(Some(&forbidden_stones(board, could_be_last)?))?);
    }
    let moves = moves.ok_or(Unreachable::NoMoveOrder)?;

    let lines = Line::listed(lines.iter().map(|run| run.line));
    let next = rules.mover(placed).filter(|_| outcome.is_none());
    Ok(Reached { verdict: Verdict { outcome, lines, next, draw_inevitable }, moves })
}

/// Whether [`reach`] may have to backtrack, and so take long on a small board.
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub(crate) fn needs_search(rules: &Rules) -> bool {
    rules.gravity() || rules.win() != Win::AtLeast
}

/// The number of stones, if the turn order shares them out as the board does.
fn count_stones(rules: &Rules, board: &Board) -> Result<usize, ReachError> {
    let [mut has, mut due] = [[0; Player::MAX as usize]; 2];
    let mut total = 0;
    for player in board.cells().iter().flatten() {
        has[player.index()] += 1;
        due[rules.mover(total).unwrap_or(*player).index()] += 1;
        total += 1;
    }
    let has_stranger = has[rules.players().into()..].iter().any(|&count| count > 0);
    if has_stranger || rules.size().is_some_and(|size| size != board.size()) {
        return Err(ReachError::Misfit);
    }
    match rules.all_players().find(|player| has[player.index()] != due[player.index()]) {
        Some(player) => {
            let (has, due) = (has[player.index()], due[player.index()]);
            Err(Unreachable::WrongCount { player, has, due, total }.into())
        }
        None => Ok(total),
    }
}

fn floating_stone(board: &Board) -> Option<Point> {
    let (size, cells) = (board.size(), board.cells());
    let mut with_cell_below = cells.iter().zip(&cells[size.cols()..]);
    with_cell_below
        .position(|(cell, below)| cell.is_some() && below.is_none())
        .map(|at| size.point(at))
}

/// The lines on the board. If they, or Black's overlines in Renju, have ended the game, then also
/// the stones that can have made them all in one last move.
fn final_runs(
    rules: &Rules,
    board: &Board,
    could_be_last: impl Fn(Point) -> bool,
) -> Result<(Vec<Run>, Option<Vec<Point>>), Unreachable> {
    let k = rules.k();
    let (mut lines, mut finishers) = (Vec::new(), None);
    let mut can_be_finished = |run: Run| {
        let finishers = finishers.get_or_insert_with(|| {
            Vec::from_iter(run.points().filter(|&point| could_be_last(point)))
        });
        finishers.retain(|&point| run.falls_apart_without(point, k));
        !finishers.is_empty()
    };
    for run in survey::long_runs(board, k)
        .filter(|&run| rules.win().accepts(k, run, &board.seen_by(run.player)))
    {
        if !can_be_finished(run) {
            return Err(Unreachable::PlayedAfterWin(run.line));
        }
        lines.push(run);
    }
    let is_overline = |run: &Run| rules.win().restricts(run.player) && run.line.length() > k;
    if rules.win() == Win::Renju
        && !survey::long_runs(board, k).filter(is_overline).all(can_be_finished)
    {
        return Err(Unreachable::NoMoveOrder);
    }
    Ok((lines, finishers))
}

/// Black's stones, of those `wanted`, that would have been forbidden as the last move.
fn forbidden_stones(
    board: &Board,
    wanted: impl Fn(Point) -> bool,
) -> Result<Vec<Point>, RenjuSearchLimit> {
    let cells = board.seen_by(Player::FIRST);
    let stones = board
        .size()
        .points()
        .filter(|&point| board.at(point) == Some(Player::FIRST) && wanted(point));
    let mut allowance = Allowance::for_moves(board.size().area());
    stones
        .filter_map(|point| {
            forbidden_within(&cells, point, &mut allowance)
                .map(|why| why.and(Some(point)))
                .transpose()
        })
        .collect()
}
