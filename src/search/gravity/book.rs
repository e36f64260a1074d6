//! A winning move for the first player in each Connect Four opening that following it can lead to.
//!
//! A line of `book.txt` is the columns played so far and then that move, all counting from 1.
//! Mirror images and transpositions stand once.

use std::{collections::VecDeque, fmt::Write, sync::LazyLock};

use foldhash::{HashMap, HashSet};

use super::{
    geometry::{ConnectFour, Geometry},
    position::Position,
    position_of,
    root::Root,
    solver::Solver,
    table::SolverTable,
};
use crate::{
    engine::{Attempt, Game, Point, Preset},
    search::{budget::Budget, memory::TableMemory},
};

/// After so many plies the solver is quick enough on its own.
pub const PLIES: usize = 9;

/// The winning columns, by position.
static BOOK: LazyLock<HashMap<u64, Vec<u32>>> = LazyLock::new(|| {
    let mut book = HashMap::<_, Vec<_>>::default();
    for line in include_str!("book.txt").lines() {
        let mut columns = Vec::from_iter(line.bytes().map(|digit| u32::from(digit - b'1')));
        let Some(best) = columns.pop() else { continue };
        let position = after(&columns);
        book.entry(position.key(ConnectFour)).or_default().push(best);
        book.entry(position.mirrored(ConnectFour).key(ConnectFour)).or_default().push(6 - best);
    }
    book
});

/// The book's moves in a game of Connect Four: none, one, or in a symmetrical position two.
pub fn moves(game: &Game) -> Vec<Point> {
    let columns = BOOK.get(&position_of(ConnectFour, game).key(ConnectFour)).into_iter().flatten();
    columns.filter_map(|&col| Some(game.check(Attempt::column(col.into())).ok()?.point)).collect()
}

fn after(columns: &[u32]) -> Position<u64> {
    let play = |position: Position<u64>, &col| {
        position.after(ConnectFour, position.playable(ConnectFour) & ConnectFour.column(col))
    };
    columns.iter().fold(Position::empty(ConnectFour), play)
}

/// Works out the text of `book.txt`, which takes some minutes.
pub fn write() -> String {
    let (mut memory, mut budget) = (TableMemory::new(32 << 20), Budget::nodes(u64::MAX));
    let (mut text, mut seen, mut lines) =
        (String::new(), HashSet::default(), VecDeque::from([Vec::new()]));
    while let Some(mut line) = lines.pop_front() {
        let position = after(&line);
        let key = position.key(ConnectFour).min(position.mirrored(ConnectFour).key(ConnectFour));
        if position.winning_cells(ConnectFour) != 0 || !seen.insert(key) {
            continue;
        }
        let table = SolverTable::new(memory.solved(&Preset::ConnectFour.rules()))
            .expect("it is large enough");
        let solver = Solver { geometry: ConnectFour, table, budget: &mut budget };
        let win =
            Root::new(solver, position).find_win().expect("each move so far has kept the win");
        line.push(win.trailing_zeros() / ConnectFour.stride());
        _ = writeln!(text, "{}", String::from_iter(line.iter().map(|col| (col + 1).to_string())));

        let playable = after(&line).playable(ConnectFour);
        let replies =
            (0..7).filter(|&col| line.len() < PLIES && playable & ConnectFour.column(col) != 0);
        lines.extend(replies.map(|col| [&line[..], &[col]].concat()));
    }
    text
}
