//! A board for a terminal.

use crate::engine::{Board, Player};

/// X and O, then the letters that `/winner` gives the third player onwards, with Q for a second O.
pub fn symbol(player: Player) -> char {
    b"XOCDEFGHIJKLMNQP"[player.index()].into()
}

/// The board, with its row and column numbers.
pub fn draw(board: &Board) -> String {
    let digits = |count: usize| (count - 1).to_string().len();
    let (margin, width) = (digits(board.size().rows()), digits(board.size().cols()));
    let line = |label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: Vec<_> = cells.map(|cell| format!("{cell:>width$}")).collect();
        format!("{label:>margin$} {}\n", cells.join(" "))
    };
    let mut drawing = line("", &mut (0..board.size().cols()).map(|col| col.to_string()));
    for (number, row) in board.rows().enumerate() {
        let mut cells = row.iter().map(|cell| cell.map_or('.', symbol).to_string());
        drawing += &line(&number.to_string(), &mut cells);
    }
    drawing
}
