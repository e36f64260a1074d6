//! A winning move for the first player, wherever best play leads past `scores.bin` to a position
//! that the solver is slow to win.
//!
//! A line of `wins.txt` is the columns played so far and then that move, all counting from 1.
//! Mirror images and transpositions are listed once.

use std::{collections::VecDeque, fmt::Write, sync::LazyLock};

use foldhash::{HashMap, HashSet};

use super::{cells, key, root, scored_moves};
use crate::search::{
    Budget,
    gravity::{
        geometry::{ConnectFour, Geometry},
        position::Position,
    },
};

/// A win that takes more nodes than this to find is written down.
const SLOW: u64 = 1_000_000;

static WINS: LazyLock<HashMap<u64, u32>> = LazyLock::new(|| {
    let entries = |line: &str| {
        let mut columns = Vec::from_iter(line.bytes().map(|digit| u32::from(digit - b'1')));
        let (best, position) = (columns.pop()?, after(&columns));
        let mirrored = position.mirrored(ConnectFour);
        Some([(mirrored.key(ConnectFour), 6 - best), (position.key(ConnectFour), best)])
    };
    include_str!("wins.txt").lines().filter_map(entries).flatten().collect()
});

pub fn column(position: Position<u64>) -> Option<u32> {
    WINS.get(&position.key(ConnectFour)).copied()
}

fn after(columns: &[u32]) -> Position<u64> {
    let play = |position: Position<u64>, &col| {
        position.after(ConnectFour, position.playable(ConnectFour) & ConnectFour.column(col))
    };
    columns.iter().fold(Position::empty(ConnectFour), play)
}

/// Works out `wins.txt`, from the scores that are built in.
pub fn write() -> String {
    let (mut text, mut seen, mut lines) =
        (String::new(), HashSet::default(), VecDeque::from([Vec::new()]));
    let column_of = |cell: u64| cell.trailing_zeros() / ConnectFour.stride();
    let mut table = vec![0; 1 << 21];
    while let Some(line) = lines.pop_front() {
        let position = after(&line);
        if position.winning_cells(ConnectFour) != 0 || !seen.insert(key(position)) {
            continue;
        }
        let best = match scored_moves(position) {
            Some(moves) => {
                let most = moves.iter().map(|&(_, score)| score).max();
                moves
                    .into_iter()
                    .filter(|&(_, score)| Some(score) == most)
                    .map(|(cell, _)| cell)
                    .collect()
            }
            None => Vec::from_iter(slow_win(position, &mut table).inspect(|&cell| {
                let columns = line.iter().copied().chain([column_of(cell)]);
                _ = writeln!(
                    text,
                    "{}",
                    String::from_iter(columns.map(|col| (col + 1).to_string()))
                );
            })),
        };
        for cell in best {
            let replies = cells(position.after(ConnectFour, cell));
            lines.extend(
                replies.map(|reply| [&line[..], &[column_of(cell), column_of(reply)]].concat()),
            );
        }
    }
    text
}

fn slow_win(position: Position<u64>, table: &mut [u64]) -> Option<u64> {
    table.fill(0);
    let mut budget = Budget::nodes(u64::MAX);
    let win =
        root(position, table, &mut budget).find_win().expect("each move so far has kept the win");
    (budget.nodes > SLOW).then_some(win)
}
