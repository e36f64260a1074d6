//! The stones that a manager has told of. It may take back any of them, or set a board up that no game reaches.

use std::ops::RangeInclusive;

use super::write_point;
use crate::engine::{Board, Game, Move, Player, Point, Rules, Size, Win, compose};

const SIDES: RangeInclusive<i64> = 5..=100;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Own,
    Opponent,
}

#[derive(Clone)]
pub struct Position {
    size: Size,
    stones: Vec<Move>,
    next: Player,
}

impl Position {
    pub fn new(rows: i64, cols: i64) -> Result<Self, String> {
        let is_playable = SIDES.contains(&rows) && SIDES.contains(&cols);
        let size = Size::new(rows as usize, cols as usize).filter(|_| is_playable);
        let size = size.ok_or_else(|| {
            format!("a side of the board is from {} to {}", SIDES.start(), SIDES.end())
        })?;
        Ok(Self { size, stones: Vec::new(), next: Player::FIRST })
    }

    pub fn emptied(&self) -> Self {
        Self { size: self.size, stones: Vec::new(), next: Player::FIRST }
    }

    /// Only these stones, with the engine to move.
    pub fn with_board(&self, stones: &[(Point, Side)]) -> Result<Self, String> {
        let own = stones.iter().filter(|&&(_, side)| side == Side::Own).count();
        let is_black = match (stones.len() - own).checked_sub(own) {
            Some(0) => true,
            Some(1) => false,
            // The numbers do not tell, but Renju's stones are sent in order.
            _ => stones[0].1 == Side::Own,
        };
        let (mut position, own) =
            (self.emptied(), if is_black { Player::FIRST } else { Player::SECOND });
        for &(point, side) in stones {
            position.next = if side == Side::Own { own } else { own.opponent() };
            position.place(point)?;
        }
        Ok(Self { next: own, ..position })
    }

    pub fn place(&mut self, point: Point) -> Result<(), String> {
        if !self.size.contains(point) {
            return Err(format!("{} is off the board", write_point(point)));
        }
        if self.stones.iter().any(|stone| stone.point == point) {
            return Err(format!("{} is taken", write_point(point)));
        }
        self.stones.push(Move { point, player: self.next });
        self.next = self.next.opponent();
        Ok(())
    }

    pub fn take_back(&mut self, point: Point) -> Result<(), String> {
        let index = self.stones.iter().position(|stone| stone.point == point);
        let index =
            index.ok_or_else(|| format!("{} has no stone to take back", write_point(point)))?;
        self.next = self.stones.remove(index).player;
        Ok(())
    }

    pub fn game(&self, win: Win) -> Result<Game, String> {
        let rules = Rules::bounded(self.size.rows(), self.size.cols(), 5).win(win);
        let rules = rules.build().map_err(|why| why.to_string())?;
        let mut game = Game::new(rules);
        if self.stones.iter().all(|&stone| game.play(stone).is_ok())
            && game.next() == Some(self.next)
        {
            return Ok(game);
        }
        let mut cells = vec![None; self.size.area()];
        for stone in &self.stones {
            self.size
                .index(stone.point)
                .into_iter()
                .for_each(|cell| cells[cell] = Some(stone.player));
        }
        let board = Board::from_fn(self.size, |point| cells[self.size.index(point)?]);
        compose(rules, &board, self.next).map_err(|why| why.to_string())
    }
}
