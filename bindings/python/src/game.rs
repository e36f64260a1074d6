//! `inarow.Game`. It is native throughout, since a call through Python would cost more than a move.

use inarow::{
    engine::{Attempt, Player},
    judge::offline::LocalGame,
};
use pyo3::{
    prelude::*,
    types::{PyInt, PyList, PyTuple},
};

use crate::{json, points::Tuples, refusal, searching};

type Any<'py> = Bound<'py, PyAny>;

/// A game with no seats and no clock. A refused call raises `Refusal`, and changes nothing.
#[pyclass(module = "inarow")]
pub struct Game(LocalGame);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, moves = None))]
    fn new(rules: Option<&Any>, moves: Option<&Any>) -> PyResult<Self> {
        let set_up = json::write_fields(&[("rules", rules), ("moves", moves)])?;
        LocalGame::new(&set_up).map(Self).map_err(refusal)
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
            (Some(row), Some(col), None) => self.0.play(Attempt::at(row, col)),
            _ => self.0.play_written(&written_move(Some(row), col, player)?),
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
            (Some(col), None) => self.0.play(Attempt { row: None, col, player: None }),
            _ => self.0.play_written(&written_move(None, col, player)?),
        };
        Ok(Tuples::get(col.py())?.of(point.map_err(refusal)?))
    }

    /// Passes, where the rules allow it.
    fn skip(&mut self) -> PyResult<()> {
        self.0.skip().map_err(refusal)
    }

    /// Takes back the last stone or pass.
    fn undo(&mut self) -> PyResult<()> {
        self.0.undo().map_err(refusal)
    }

    /// A game that goes its own way from here.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Where the player to move can play, without Renju's forbidden points.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (tuples, mut points) = (Tuples::get(py)?, Vec::with_capacity(64));
        self.0.for_each_legal_move(|point| points.push(tuples.of(point))).map_err(refusal)?;
        PyList::new(py, points)
    }

    /// In Renju, where Black may play but would lose by it.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (tuples, points) = (Tuples::get(py)?, self.0.forbidden().map_err(refusal)?);
        PyList::new(py, points.into_iter().map(|point| tuples.of(point)))
    }

    /// The moves so far. Under free turns, each also names its player.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let moves = json::read(py, &self.0.saved())?.get_item("moves")?;
        moves.try_iter()?.map(|written| written.map(as_tuple)).collect()
    }

    /// Rows of players' numbers, with 0 for an empty cell. It is None past 1,024 cells.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.0.board())
    }

    /// The state of play, as the routes give it.
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.0.verdict())
    }

    /// The rules, with every field given.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        json::read(py, &self.0.rules())
    }

    /// The player to move. It is None once the game is over, and under free turns.
    #[getter]
    fn next(&self) -> Option<u8> {
        self.0.game().next().map(Player::number)
    }

    /// It is None in a draw, and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.game().outcome()?.winner().map(Player::number)
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.0.game().outcome().is_some()
    }

    /// What a bot of a level from 1 to 5 would play. With a seed, the same position gets the same move.
    #[pyo3(signature = (level = None, seed = None))]
    fn bot_move<'py>(
        this: &Bound<'py, Self>,
        level: Option<&Any>,
        seed: Option<&Any>,
    ) -> PyResult<Any<'py>> {
        let request = json::write_fields(&[("level", level), ("seed", seed)])?;
        // A copy is searched, so that other threads can use the game meanwhile.
        let game = this.try_borrow()?.0.clone();
        let found = searching::search(this.py(), None, |searcher, clock| {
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

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, Vec<Any<'py>>)> {
        Ok((self.rules(py)?, self.moves(py)?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Game{}", self.__getnewargs__(py)?.into_pyobject(py)?.repr()?))
    }
}

/// Any other value goes through the library's reader, which takes it or says what is wrong with it.
fn plain_number(value: &Any) -> Option<i64> {
    value.cast_exact::<PyInt>().ok()?.extract().ok()
}

fn written_move(row: Option<&Any>, col: &Any, player: Option<&Any>) -> PyResult<Vec<u8>> {
    json::write_fields(&[("row", row), ("col", Some(col)), ("player", player)])
}

/// A point's list becomes a tuple, and `"pass"` stays as it is.
fn as_tuple(written: Any) -> Any {
    written.cast::<PyList>().map(|list| list.to_tuple().into_any()).unwrap_or(written.clone())
}
