"""The shapes of requests and answers. The service's openapi.yaml says what each field means."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NotRequired, Required, TypeAlias, TypedDict

# A preset's name, or the fields of rules.
Rules: TypeAlias = str | Mapping[str, object]
# Any spelling that the routes read. An array stands for the lists that it holds.
Board: TypeAlias = Iterable[object]
MoveList: TypeAlias = Iterable[object]
PointOrPass: TypeAlias = list[int] | Literal["pass"]
Value: TypeAlias = Literal["win", "draw", "loss", "unknown"]


class ValidateRequest(TypedDict, total=False):
    board: Required[Board]
    rules: Rules
    marks: Sequence[object]
    witness: bool


class _Moves(TypedDict, total=False):
    rules: Rules
    letters: str
    total: int
    version: int


class WinnerRequest(_Moves, total=False):
    moves: MoveList
    board: Board
    marks: Sequence[object]


class WinningMoveRequest(TypedDict):
    board: Board
    row: int
    col: int
    k: int
    win: NotRequired[str]
    marks: NotRequired[Sequence[object]]


class AnalyzeRequest(WinnerRequest, total=False):
    next: int
    time_ms: int
    max_nodes: int
    seed: int
    level: int
    all_moves: bool
    variations: int
    stream: bool


class ReviewRequest(_Moves):
    moves: MoveList
    time_ms: NotRequired[int]
    winner: NotRequired[int | None]


class ImportOptions(TypedDict, total=False):
    format: str
    rules: Rules
    game: int
    letters: str


class ResolvedRules(TypedDict):
    rows: int | None
    cols: int | None
    unbounded: bool
    k: int
    players: int
    gravity: bool
    win: str
    turns: str
    misere: bool
    early_draw: bool
    passes: NotRequired[bool]


Line = TypedDict("Line", {"from": list[int], "to": list[int]})


class Verdict(TypedDict):
    status: str
    game_over: bool
    winner: int | None
    end: str | None
    lines: list[Line]
    next: int | None
    draw_inevitable: bool


class ValidBoard(Verdict):
    valid: Literal[True]
    moves: NotRequired[list[PointOrPass]]


class InvalidBoard(TypedDict):
    valid: Literal[False]
    reason: str
    detail: str


class Judgement(Verdict):
    result: str


class WinningMove(TypedDict):
    winning: bool
    player: int
    lines: list[Line]
    forbidden: str | None


class RecordedResult(TypedDict):
    winner: int | None
    end: str | None


class Imported(Judgement):
    rules: ResolvedRules
    moves: list[PointOrPass]
    recorded: RecordedResult | None
    games: int


Place = TypedDict("Place", {"row": int, "col": int, "pass": bool}, total=False)


class JudgedMove(Place):
    value: Value
    plies: int | None
    score: float


class Variation(TypedDict):
    value: Value
    plies: int | None
    score: float
    continuation: list[PointOrPass]


class Analysis(Variation):
    best: PointOrPass
    depth: int
    nodes: int
    variations: NotRequired[list[Variation]]
    moves: NotRequired[list[JudgedMove]]


class ReviewedMove(Place):
    player: int
    value: Value
    score: float
    best: PointOrPass
    best_value: Value
    best_score: float


class Review(TypedDict):
    moves: list[ReviewedMove]
    turning_point: int | None
