//! A game, as JSON or drawn for a terminal.

use axum::response::{IntoResponse, Response};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{VerdictBody, json};
use crate::{
    engine::{Board, Player},
    http::extract::Format,
    notation::{ResolvedRules, Stone, draw},
    session::View,
    store::GameId,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameBody {
    /// 128 random bits. In an open game, whoever knows it may move.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    id: GameId,
    rules: ResolvedRules,
    /// Starts at 0, and grows by exactly 1 with each change.
    version: u32,
    move_count: usize,
    #[schema(required)]
    last_move: Option<Stone>,
    /// Rows of players, with 0 for an empty cell. Null above 1,024 cells and when unbounded.
    #[serde(serialize_with = "as_rows")]
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    board: Option<Board>,
    #[serde(flatten)]
    verdict: VerdictBody,
    /// The moves that this request made. Only `move` answers with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    played: Option<Vec<Stone>>,
}

fn as_text<S: Serializer>(id: &GameId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

fn as_rows<S: Serializer>(board: &Option<Board>, serializer: S) -> Result<S::Ok, S::Error> {
    struct Row<'a>(&'a [Option<Player>]);

    impl Serialize for Row<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.iter().map(|cell| cell.map_or(0, Player::number)))
        }
    }

    match board {
        Some(board) => serializer.collect_seq(board.rows().map(Row)),
        None => serializer.serialize_none(),
    }
}

impl GameBody {
    pub fn new(id: GameId, view: View) -> Self {
        Self {
            id,
            rules: (&view.rules).into(),
            version: view.version,
            move_count: view.move_count,
            last_move: view.last_move.as_ref().map(Stone::from),
            verdict: (&view.verdict).into(),
            board: view.board,
            played: None,
        }
    }

    pub fn with_played(self, played: Vec<Stone>) -> Self {
        Self { played: Some(played), ..self }
    }

    pub fn answer(&self, format: Format) -> Response {
        match format {
            Format::Json => json(self),
            Format::Text => self.text().into_response(),
        }
    }

    fn text(&self) -> String {
        let drawing = match (&self.board, self.last_move) {
            (Some(board), _) => draw(board),
            (None, None) => "The board is too large to draw, and empty.\n".into(),
            (None, Some(Stone { row, col, .. })) => {
                format!(
                    "The board is too large to draw. Move {} was [{row}, {col}].\n",
                    self.move_count
                )
            }
        };
        format!(
            "{drawing}{}\nGame {}, version {}.\n",
            self.verdict.sentence(),
            self.id,
            self.version
        )
    }
}
