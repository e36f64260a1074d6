//! The cost of a move and an undo as the board and k grow, beside two simpler methods.

use std::{
    collections::HashSet,
    hint::black_box,
    time::{Duration, Instant},
};

use inarow::engine::{Attempt, Game, Player, Point, Rules, Turns};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const MOVES: usize = 1000;
const STEPS: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn main() {
    println!(
        "Nanoseconds for one operation, over {MOVES} random moves. The best of many rounds.\n"
    );
    println!("| Board | k | Move | Undo | O(n) check | Rescan |\n|---|--:|--:|--:|--:|--:|");
    let mut costs = Vec::new();
    for (side, k) in
        [(100, 5), (100, 50), (1000, 5), (1000, 500), (10_000, 5), (10_000, 50), (10_000, 5000)]
    {
        costs.push(row(side, k));
    }
    spread(&costs);

    println!(
        "\nWhere k is the side:\n\n| Board | k | Move | Undo | O(n) check | Rescan |\n|---|--:|--:|--:|--:|--:|"
    );
    spread(&[100, 1000, 10_000].map(|side| row(side, side)));

    println!("\nThe move that kills a board with k = n − 1, and its undo, repeated:\n");
    println!("| Board | Stones | Move and undo |\n|---|--:|--:|");
    for side in [100, 1000, 10_000] {
        let (mut game, last) = nearly_dead(side);
        let cost = best(1000, || {
            for _ in 0..1000 {
                black_box(game.play(last).is_ok() && game.undo().is_some());
            }
        });
        println!("| {side}×{side} | {} | {cost:.0} |", game.moves().len());
    }
}

/// Prints one row of the table, and gives the cost of a move and of an undo.
fn row(side: usize, k: usize) -> [f64; 2] {
    let rules = Rules::bounded(side, side, k as u64).build().unwrap();
    let points = random_points(side);
    let [mut play, mut undo] = [Duration::MAX; 2];
    for _ in 0..500 {
        // A new game each round, so that growing its tables is counted.
        let mut game = Game::new(rules);
        play = play.min(time(|| points.iter().for_each(|&point| _ = game.play(point).unwrap())));
        undo = undo.min(time(|| while black_box(game.undo()).is_some() {}));
    }
    let [play, undo] = [play, undo].map(|time| time.as_nanos() as f64 / MOVES as f64);

    let mut board = Picture { side: side as i64, k, cells: vec![0; side * side] };
    for (ply, point) in points.iter().enumerate() {
        board.cells[point.row as usize * side + point.col as usize] = 1 + ply as u8 % 2;
    }
    let check = best(MOVES, || {
        assert!(!points.iter().any(|&point| black_box(&board).has_line_through(point)))
    });
    let rescan = best(1, || assert!(!black_box(&board).has_any_line()));
    println!("| {side}×{side} | {k} | {play:.0} | {undo:.0} | {check:.0} | {rescan:.0} |");
    [play, undo]
}

fn spread(costs: &[[f64; 2]]) {
    let [play, undo] = [0, 1].map(|which| {
        let costs = || costs.iter().map(|cost| cost[which]);
        costs().fold(0.0, f64::max) / costs().fold(f64::MAX, f64::min)
    });
    println!("\nSlowest over fastest: move {play:.2}×, undo {undo:.2}×.");
}

fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// Nanoseconds for each of the `operations` in `work`, at its best in half a second.
fn best(operations: usize, mut work: impl FnMut()) -> f64 {
    let (started, mut best) = (Instant::now(), Duration::MAX);
    while started.elapsed() < Duration::from_millis(500) {
        best = best.min(time(&mut work));
    }
    best.as_nanos() as f64 / operations as f64
}

fn random_points(side: usize) -> Vec<Point> {
    let (mut random, mut seen) = (StdRng::seed_from_u64(1), HashSet::new());
    let mut coordinate = || random.random_range(0..side as i64);
    let points = std::iter::repeat_with(|| Point::new(coordinate(), coordinate()));
    points.filter(|&point| seen.insert(point)).take(MOVES).collect()
}

/// A board with a few stones on every track, and the move that spoils its last live stretch.
fn nearly_dead(side: usize) -> (Game, Attempt) {
    let rules = Rules::bounded(side, side, side as u64 - 1).turns(Turns::Free);
    let mut game = Game::new(rules.build().unwrap());
    let mut random = StdRng::seed_from_u64(2);
    let side = side as i64;
    loop {
        // A few stones go on or beside the diagonals, which random points would miss.
        let row = random.random_range(0..side);
        let near = row + random.random_range(-1..=1);
        let col = match random.random_range(0..6) {
            0 if row % (side / 20) == 0 => near,
            1 if row % (side / 20) == 0 => side - 1 - near,
            _ => random.random_range(0..side),
        };
        let attempt =
            Attempt::at(row, col).by([Player::FIRST, Player::SECOND][random.random_range(0..2)]);
        if game.play(attempt).is_ok() && game.verdict().draw_inevitable {
            game.undo();
            return (game, attempt);
        }
    }
}

/// A plain array of cells, for the two baselines.
struct Picture {
    side: i64,
    k: usize,
    cells: Vec<u8>,
}

impl Picture {
    /// Reads the four whole lines through a point.
    fn has_line_through(&self, point: Point) -> bool {
        STEPS.into_iter().any(|(down, right)| {
            let room = |at: i64, step| [self.side - 1 - at, i64::MAX, at][(step + 1) as usize];
            let back = room(point.row, down).min(room(point.col, right));
            self.has_run(point.row - back * down, point.col - back * right, (down, right))
        })
    }

    /// Reads every row, column and diagonal.
    fn has_any_line(&self) -> bool {
        let last = self.side - 1;
        (0..self.side).any(|at| {
            let starts =
                [(at, 0, 0), (0, at, 1), (at, 0, 2), (0, at, 2), (0, at, 3), (at, last, 3)];
            starts.into_iter().any(|(row, col, axis)| self.has_run(row, col, STEPS[axis]))
        })
    }

    fn has_run(&self, mut row: i64, mut col: i64, (down, right): (i64, i64)) -> bool {
        let (mut previous, mut run) = (0, 0);
        while row < self.side && (0..self.side).contains(&col) {
            let cell = self.cells[(row * self.side + col) as usize];
            run = if cell == previous { run + 1 } else { 1 };
            if cell != 0 && run >= self.k {
                return true;
            }
            (previous, row, col) = (cell, row + down, col + right);
        }
        false
    }
}
