//! A game in progress.

use super::{
    Allowance, Attempt, Board, Cell, Forbidden, Line, Move, MoveError, Outcome, Player, Ply, Point,
    Rules, Verdict,
    counters::Counters,
    geometry::Axis,
    lines_through,
    passes::Passes,
    renju,
    small_map::SmallMap,
    stones::{Stones, picture},
    win::Run,
};

/// A position and the moves that led to it.
///
/// Finding a win takes constant time, whatever the board and k. So does keeping track of an
/// inevitable draw, on all but a few moves. Memory follows the moves played, not the board's area.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    stones: Stones,
    passes: Passes,
    counters: Counters,
    /// Under gravity, the stones in each column.
    heights: Option<Box<SmallMap<u16>>>,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let counters = Counters::new(&rules);
        let gravity_board = rules.size().filter(|_| rules.gravity());
        Self {
            rules,
            stones: Stones::new(rules.size()),
            passes: Passes::default(),
            heights: gravity_board.map(|size| Box::new(SmallMap::new(size, size.cols() as u32))),
            outcome: Outcome::draw(&rules, 0, counters.draw_inevitable()),
            counters,
        }
    }

    /// The rules of this game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The stones so far, oldest first.
    pub fn moves(&self) -> &[Move] {
        self.stones.moves()
    }

    /// The stones and the passes so far, oldest first.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        (0..self.ply()).map(|index| self.ply_at(index))
    }

    /// `index` must be less than [`Self::ply`].
    pub(crate) fn ply_at(&self, index: usize) -> Ply {
        match self.passes.stone_at(index) {
            Some(stone) => Ply::Stone(self.moves()[stone]),
            None => Ply::Pass(self.rules.mover(index).unwrap_or(Player::FIRST)),
        }
    }

    /// How many stones have been placed and passes made. Whose turn it is follows from this.
    #[inline]
    pub(crate) fn ply(&self) -> usize {
        self.moves().len() + self.pass_count()
    }

    #[inline]
    pub(crate) fn pass_count(&self) -> usize {
        self.passes.plies().len()
    }

    #[inline]
    pub(crate) fn ends_with_a_pass(&self) -> bool {
        self.passes.plies().last().is_some_and(|&last| last + 1 == self.ply())
    }

    /// How many stones are on the board.
    #[inline]
    pub(crate) fn stone_count(&self) -> usize {
        self.stones.count()
    }

    /// Whose stone stands on a point, if any.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Player> {
        self.stones.at(point)
    }

    /// The stones as a picture, unless the board is unbounded or too large to show in every answer.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub(crate) fn board(&self) -> Option<Board> {
        const MAX_SHOWN_CELLS: usize = 1024;
        let size = self.rules.size().filter(|size| size.area() <= MAX_SHOWN_CELLS)?;
        Board::new(size, picture(size, self.moves()))
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The player to move. There is none once the game is over, or under free turns.
    #[inline]
    pub fn next(&self) -> Option<Player> {
        self.rules.mover(self.ply()).filter(|_| self.outcome.is_none())
    }

    /// The state of play.
    pub fn verdict(&self) -> Verdict {
        let lines = match (self.outcome, self.moves().last()) {
            (Some(Outcome::Line { .. }), Some(&last)) => Line::listed(self.lines_made_by(last)),
            _ => Vec::new(),
        };
        Verdict {
            outcome: self.outcome,
            lines,
            next: self.next(),
            draw_inevitable: self.counters.draw_inevitable(),
        }
    }

    /// The move that an attempt would make, without making it.
    pub fn check(&self, attempt: impl Into<Attempt>) -> Result<Move, MoveError> {
        let stone = self.place(attempt.into())?;
        self.forbidden(stone).and(Ok(stone))
    }

    /// Why this stone, on a free point, would lose the game in Renju.
    #[inline]
    pub fn forbidden(&self, stone: Move) -> Result<Option<Forbidden>, MoveError> {
        self.forbidden_within(stone, &mut Allowance::for_moves(1))
    }

    #[inline]
    pub(crate) fn forbidden_within(
        &self,
        stone: Move,
        allowance: &mut Allowance,
    ) -> Result<Option<Forbidden>, MoveError> {
        if !self.rules.win().restricts(stone.player) || !self.rules.contains(stone.point) {
            return Ok(None);
        }
        Ok(renju::forbidden_within(&self.seen_by(stone.player), stone.point, allowance)?)
    }

    #[inline]
    fn place(&self, Attempt { row, col, player }: Attempt) -> Result<Move, MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        let next = self.next();
        match (player, next) {
            (Some(player), _) if !self.rules.has_player(player) => {
                return Err(MoveError::NoSuchPlayer(player));
            }
            (Some(player), Some(next)) if player != next => {
                return Err(MoveError::NotYourTurn(next));
            }
            _ => {}
        }
        if !self.rules.contains(Point::new(row.unwrap_or(0), col)) {
            return Err(MoveError::OutOfBounds(self.rules.size()));
        }
        let player = player.or(next).ok_or(MoveError::PlayerNeeded)?;
        Ok(Move { point: self.free_point(row, col)?, player })
    }

    /// Makes a move. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, attempt: impl Into<Attempt>) -> Result<Move, MoveError> {
        self.play_within(attempt.into(), &mut Allowance::for_moves(1))
    }

    #[inline]
    pub(crate) fn play_within(
        &mut self,
        attempt: Attempt,
        allowance: &mut Allowance,
    ) -> Result<Move, MoveError> {
        let stone = self.place(attempt)?;
        let is_forbidden = self.forbidden_within(stone, allowance)?.is_some();
        self.stones.push(stone);
        if let Some(heights) = &mut self.heights {
            *heights.entry(stone.point.col as u32) += 1;
        }
        let is_long = self.counters.place(&self.stones, stone, self.rules.k());
        self.outcome = if is_long && self.lines_made_by(stone).next().is_some() {
            Some(Outcome::Line { winner: self.rules.line_winner(stone.player) })
        } else if is_forbidden {
            Some(Outcome::ForbiddenMove)
        } else {
            Outcome::draw(&self.rules, self.stone_count(), self.counters.draw_inevitable())
        };
        Ok(stone)
    }

    /// Who would pass, without passing. `player` is the one that the caller expects, if any.
    pub fn check_pass(&self, player: Option<Player>) -> Result<Player, MoveError> {
        match self.next() {
            _ if !self.rules.passes() => Err(MoveError::NoPassing),
            None => Err(MoveError::GameOver),
            Some(next) if player.is_some_and(|player| player != next) => {
                Err(MoveError::NotYourTurn(next))
            }
            Some(next) => Ok(next),
        }
    }

    /// Passes for the player to move, and says who that was.
    pub fn pass(&mut self) -> Result<Player, MoveError> {
        let player = self.check_pass(None)?;
        self.outcome = self.ends_with_a_pass().then_some(Outcome::Passes);
        self.passes.push(self.ply());
        Ok(player)
    }

    /// Plays a stone or a pass of another game's.
    pub fn replay(&mut self, ply: Ply) -> Result<(), MoveError> {
        match ply {
            Ply::Stone(stone) => self.play(stone).map(drop),
            Ply::Pass(player) => self.check_pass(Some(player)).and_then(|_| self.pass()).map(drop),
        }
    }

    /// Takes back the last stone or pass, if there is one. This reopens a game that it had ended.
    #[inline]
    pub fn take_back(&mut self) -> Option<Ply> {
        if !self.ends_with_a_pass() {
            return self.lift_last_stone().map(Ply::Stone);
        }
        self.passes.pop();
        self.outcome = None;
        self.next().map(Ply::Pass)
    }

    /// Takes back the last stone, if there is one, and any passes after it. This reopens a game that they had ended.
    pub fn undo(&mut self) -> Option<Move> {
        std::iter::from_fn(|| self.take_back()).find_map(Ply::stone)
    }

    /// Puts stones that were played in a free order under `rules`, with `next` to begin a turn.
    /// Passes before the first stone make up the count, so the history is no legal game.
    pub(super) fn composed(mut self, rules: Rules, next: Player) -> Self {
        self.rules = rules;
        let begins_turn = |ply: usize| rules.mover(ply) == Some(next) && rules.begins_turn(ply);
        let count = (1..=4).find(|count| begins_turn(self.stone_count() + count)).unwrap_or(1);
        (0..count).for_each(|ply| self.passes.push(ply));
        self
    }

    #[inline]
    fn lift_last_stone(&mut self) -> Option<Move> {
        let stone = self.stones.pop()?;
        if let Some(heights) = &mut self.heights {
            *heights.entry(stone.point.col as u32) -= 1;
        }
        self.counters.take_back(&self.stones, stone);
        self.outcome = None;
        Some(stone)
    }

    /// The points where a stone can be put now, in order. An unbounded board lists none.
    pub fn open_points(&self) -> impl Iterator<Item = Point> {
        let size = self.rules.size().filter(|_| self.outcome.is_none());
        let is_open = |point: &Point| self.free_point(Some(point.row), point.col).is_ok();
        size.into_iter().flat_map(|size| size.points()).filter(is_open)
    }

    /// Makes room for so many more moves at once.
    #[cfg_attr(not(feature = "notation"), expect(dead_code))]
    pub(crate) fn reserve(&mut self, moves: usize) {
        self.stones.reserve(moves);
    }

    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub(crate) fn is_draw_inevitable(&self) -> bool {
        self.counters.draw_inevitable()
    }

    /// Whether this stone, on a free point, would make a line, whoever is to move.
    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub(crate) fn would_complete_a_line(&self, Move { point, player }: Move) -> bool {
        !lines_through(&self.seen_by(player), point, player, self.rules.k(), self.rules.win())
            .is_empty()
    }

    /// An estimate of the memory that it has allocated.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub(crate) fn heap_bytes(&self) -> usize {
        let heights = self.heights.as_ref().map_or(0, |heights| heights.heap_bytes());
        self.stones.heap_bytes()
            + self.counters.heap_bytes()
            + heights
            + 2 * size_of_val(self.passes.plies())
    }

    /// Where a stone aimed at a place on the board comes to rest.
    #[inline]
    fn free_point(&self, row: Option<i64>, col: i64) -> Result<Point, MoveError> {
        let landing = self.heights.as_ref().zip(self.rules.size()).map(|(heights, size)| {
            Point::new(size.rows() as i64 - 1 - i64::from(heights.get(col as u32)), col)
        });
        match (row.map(|row| Point::new(row, col)), landing) {
            (None, None) => Err(MoveError::RowNeeded),
            (None, Some(landing)) if landing.row < 0 => Err(MoveError::ColumnFull(col)),
            (Some(point), _) if self.at(point).is_some() => Err(MoveError::CellOccupied(point)),
            (Some(point), Some(landing)) if point != landing => {
                Err(MoveError::FloatingStone(landing))
            }
            (Some(point), _) | (None, Some(point)) => Ok(point),
        }
    }

    fn lines_made_by(&self, newest: Move) -> impl Iterator<Item = Line> {
        let (player, cells) = (newest.player, self.seen_by(newest.player));
        let runs = Axis::ALL.into_iter().zip(self.counters.newest_runs(&self.stones, newest));
        runs.filter_map(move |(axis, line)| {
            line.filter(|&line| {
                self.rules.win().accepts(self.rules.k(), Run { player, axis, line }, &cells)
            })
        })
    }

    fn seen_by(&self, viewer: Player) -> impl Fn(Point) -> Cell {
        move |point| match self.rules.contains(point) {
            true => Cell::seen_by(viewer, self.at(point)),
            false => Cell::OffBoard,
        }
    }
}
