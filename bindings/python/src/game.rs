//! `inarow.Game`. It is native throughout, since a call through Python would cost more than a move.

use std::cell::Cell;

use inarow::{
    engine::{Attempt, Player, Point},
    judge::{Problem, offline::LocalGame},
};
use pyo3::{
    prelude::*,
    types::{PyInt, PyList, PyTuple, PyType},
};

use crate::{
    json,
    open_points::OpenPoints,
    points::Tuples,
    refusal,
    searching::{self, Interruption},
};

type Any<'py> = Bound<'py, PyAny>;

/// A game with no seats and no clock. A refused call raises `Refusal`, and changes nothing.
#[pyclass(module = "inarow")]
pub struct Game {
    game: LocalGame,
    open_points: Option<OpenPoints>,
}

impl From<LocalGame> for Game {
    fn from(game: LocalGame) -> Self {
        Self { game, open_points: None }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, moves = None))]
    fn new(py: Python, rules: Option<&Any>, moves: Option<&Any>) -> PyResult<Self> {
        let set_up = || {
            let written = json::write_fields(py, &[("rules", rules), ("moves", moves)])?;
            LocalGame::new(&written).map_err(refusal)
        };
        let name = rules.filter(|_| moves.is_none()).and_then(|rules| rules.extract().ok());
        name.map_or_else(set_up, |name| empty_game(name, set_up)).map(Self::from)
    }

    /// Places a stone. `player` is needed only under free turns.
    #[pyo3(signature = (row, col, player = None))]
    fn play<'py>(
        &mut self,
        row: &Any<'py>,
        col: &Any<'py>,
        player: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let point = match (plain_number(row), plain_number(col), player) {
            (Some(row), Some(col), None) => self.game.play(Attempt::at(row, col)),
            _ => self.game.play_written(&written_move(Some(row), col, player)?),
        };
        Ok(Tuples::get(col.py())?.of(point.map_err(refusal)?))
    }

    /// Drops a stone under gravity, and gives the point where it came to rest.
    #[pyo3(signature = (col, player = None))]
    fn drop<'py>(
        &mut self,
        col: &Any<'py>,
        player: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let point = match (plain_number(col), player) {
            (Some(col), None) => self.game.play(Attempt { row: None, col, player: None }),
            _ => self.game.play_written(&written_move(None, col, player)?),
        };
        Ok(Tuples::get(col.py())?.of(point.map_err(refusal)?))
    }

    /// Passes, where the rules allow it.
    fn skip(&mut self) -> PyResult<()> {
        self.game.skip().map_err(refusal)
    }

    /// Takes back the last stone or pass.
    fn undo(&mut self) -> PyResult<()> {
        self.open_points = None;
        self.game.undo().map_err(refusal)
    }

    /// A game that goes its own way from here.
    fn copy(&self) -> Self {
        self.game.clone().into()
    }

    /// Where the player to move can play, without Renju's forbidden points.
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if !self.game.lists_every_open_point() {
            return list_of(py, self.game.legal_moves());
        }
        let open_points = match &mut self.open_points {
            Some(open_points) => open_points,
            none => none.insert(OpenPoints::new(py, &self.game)?),
        };
        open_points.list(py, &self.game)
    }

    /// In Renju, where Black may play but would lose by it.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list_of(py, self.game.forbidden())
    }

    /// The moves so far. Under free turns, each also names its player.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let moves = json::read(py, &self.game.saved())?.get_item("moves")?;
        moves.try_iter()?.map(|written| written.map(as_tuple)).collect()
    }

    /// Rows of players' numbers, with 0 for an empty cell. It is None past 1,024 cells.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.game.board())
    }

    /// The state of play, as the routes give it.
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.game.verdict())
    }

    /// The rules, with every field given.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.game.rules())
    }

    /// The player to move. It is None once the game is over, and under free turns.
    #[getter]
    fn next(&self) -> Option<u8> {
        self.game.game().next().map(Player::number)
    }

    /// It is None in a draw, and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.game.game().outcome()?.winner().map(Player::number)
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.game.game().outcome().is_some()
    }

    /// What a bot of a level from 1 to 5 would play. With a seed, the same position gets the same move.
    #[pyo3(signature = (level = None, seed = None))]
    fn bot_move<'py>(
        this: &Bound<'py, Self>,
        level: Option<&Any>,
        seed: Option<&Any>,
    ) -> PyResult<Any<'py>> {
        let request = json::write_fields(this.py(), &[("level", level), ("seed", seed)])?;
        // A copy is searched, so that other threads can use the game meanwhile.
        let game = this.try_borrow()?.game.clone();
        let found =
            searching::search(this.py(), None, &Interruption::default(), |searcher, clock| {
                game.bot_move(&request, searcher, clock)
            })?;
        json::read(this.py(), &found).map(as_tuple)
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Any) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), (self.rules(py)?, self.moves(py)?).into_pyobject(py)?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Game{}", self.__reduce__(py)?.1.repr()?))
    }
}

/// Copies the last preset that was asked for. Reading its name again would cost a tenth of a short game.
fn empty_game(name: &str, set_up: impl FnOnce() -> PyResult<LocalGame>) -> PyResult<LocalGame> {
    thread_local!(static LAST: Cell<Option<Box<(String, LocalGame)>>> = const { Cell::new(None) });
    let last = match LAST.take().filter(|last| last.0 == name) {
        Some(last) => last,
        None => Box::new((name.to_owned(), set_up()?)),
    };
    let game = last.1.clone();
    LAST.set(Some(last));
    Ok(game)
}

fn list_of(py: Python, points: Result<Vec<Point>, Problem>) -> PyResult<Bound<PyList>> {
    let tuples = Tuples::get(py)?;
    PyList::new(py, points.map_err(refusal)?.into_iter().map(|point| tuples.of(point)))
}

/// Any other value goes through the library's reader, which takes it or says what is wrong with it.
fn plain_number(value: &Any) -> Option<i64> {
    value.cast_exact::<PyInt>().ok()?.extract().ok()
}

fn written_move(row: Option<&Any>, col: &Any, player: Option<&Any>) -> PyResult<Vec<u8>> {
    json::write_fields(col.py(), &[("row", row), ("col", Some(col)), ("player", player)])
}

/// A point's list becomes a tuple, and `"pass"` stays as it is.
fn as_tuple(written: Any) -> Any {
    written.cast::<PyList>().map(|list| list.to_tuple().into_any()).unwrap_or(written.clone())
}
