"""The package gives the server's answers."""

import base64
import json
import os
from pathlib import Path

import inarow
import pytest
import yaml

CASES = [json.loads(line) for line in Path(os.environ["INAROW_CASES"]).read_text().splitlines()]


def cases_of(route):
    found = [case for case in CASES if case["route"] == route]
    assert len(found) >= 3
    return found


def outcome_of(call, *arguments, **fields):
    try:
        return call(*arguments, **fields)
    except inarow.Refusal as refusal:
        assert refusal.code == refusal.problem["code"]
        return refusal.problem


@pytest.mark.parametrize("route", ["validate", "winner", "winning-move", "analyze"])
def test_a_route(route):
    for case in cases_of(route):
        assert outcome_of(getattr(inarow, route.replace("-", "_")), **case["request"]) == case["answer"], case


def test_import():
    for case in cases_of("import"):
        assert outcome_of(inarow.import_record, base64.b64decode(case["file"]), **case["request"]) == case["answer"]


def test_review_but_for_the_choice_among_equal_moves():
    def judged(review):
        return [move | {"best": None} for move in review["moves"]], review["turning_point"]

    for case in cases_of("review"):
        assert judged(inarow.review(**case["request"])) == judged(case["answer"])


def test_analyze_many_keeps_the_order():
    cases = [case for case in cases_of("analyze") if "code" not in case["answer"]]
    assert inarow.analyze_many((case["request"] for case in cases), threads=2) == [case["answer"] for case in cases]


def test_a_game_follows_a_live_game():
    def as_tuples(moves):
        return [move if move == "pass" else tuple(move) for move in moves]

    for case in cases_of("game"):
        game = inarow.Game(case["request"])
        for step in case["steps"]:
            verdict, listed = step["verdict"], step["listed"]
            outcome = outcome_of(getattr(game, step["call"]), *step["arguments"])
            assert (outcome["code"] if isinstance(outcome, dict) else None) == step["refused"]
            assert (game.verdict(), game.board(), game.rules) == (verdict, step["board"], step["rules"])
            assert (game.next, game.winner, game.over) == (verdict["next"], verdict["winner"], verdict["game_over"])
            for call, field in [(game.legal_moves, "moves"), (game.forbidden, "forbidden")]:
                assert outcome_of(call) == (listed if "code" in listed else as_tuples(listed[field]))
        assert game.moves() == as_tuples(case["moves"])


def test_the_types_have_the_fields_of_the_spec():
    schemas = yaml.safe_load(Path(os.environ["INAROW_ROOT"], "openapi.yaml").read_text())["components"]["schemas"]

    def fields(schema):
        schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        return set(schema.get("properties", {})).union(*map(fields, schema.get("allOf", [])))

    types = {name: kind for name, kind in vars(inarow.types).items() if name in schemas and isinstance(kind, type)}
    assert len(types) >= 19
    for name, kind in types.items():
        assert set(kind.__annotations__) == fields(schemas[name]), name
