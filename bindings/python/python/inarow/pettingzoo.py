"""Any game on a board of up to 10,000 cells, as an AEC environment of PettingZoo."""

import operator
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import Game
from .types import Rules

__all__ = ["Environment", "env"]

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Action: TypeAlias = int | np.integer | None
RenderMode: TypeAlias = Literal["ansi", "human"] | None

# The empty cell, and then each player.
_MARKS = ".XOABCDEFGHIJKLMN"


def env(rules: Rules | None = None, render_mode: RenderMode = None) -> "Environment":
    """An environment for a preset's name, or for the fields of rules."""
    return Environment(rules, render_mode)


class Environment(AECEnv[str, Observation, Action]):
    """An action is a column under gravity, and otherwise `row * cols + col`. A pass, if allowed, comes last."""

    metadata = {"name": "inarow_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, rules: Rules | None = None, render_mode: RenderMode = None) -> None:
        self.render_mode, self._empty = render_mode, Game(rules)
        resolved = self._empty.rules
        if resolved["turns"] == "free":
            raise ValueError("an environment needs players who take turns")
        # This refuses a board whose moves are too many to list.
        self._empty.legal_moves()
        rows, cols, players = resolved["rows"] or 0, resolved["cols"] or 0, resolved["players"]
        self._shape, self._has_gravity = (rows, cols, players), resolved["gravity"]
        points = [(row, col) for row in range(rows) for col in range(cols)]
        self._actions: dict[tuple[int, ...], int] = {
            point: point[1] if self._has_gravity else index for index, point in enumerate(points)
        }
        self._pass = len(points) if resolved.get("passes") else None
        self._action_count = cols if self._has_gravity else len(points) + (self._pass is not None)

        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.reset()

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, to ask a bot or to analyse."""
        return self._game.copy()

    def action_of(self, move: Sequence[int] | Literal["pass"]) -> int:
        """The action that makes a move, as a `Game` or an analysis names it."""
        action = self._pass if move == "pass" else self._actions.get(tuple(map(int, move)))
        if action is None:
            raise ValueError(f"{move!r} is no move in this game")
        return action

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Action]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        """Nothing in a game is left to chance, so the seed changes nothing."""
        self._game = self._empty.copy()
        agents = self.agents = self.possible_agents.copy()
        # Each agent has planes of its own, in which its stones come first.
        self._planes = {agent: np.zeros(self._shape, np.int8) for agent in agents}
        self.agent_selection = agents[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, self._game.over)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {agent: {} for agent in agents}

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._action_count, np.int8)
        if agent == self.agent_selection and not self._game.over:
            flags, actions = mask.data, self._actions
            if self._pass is not None:
                flags[self._pass] = 1
            # With no other move left, Black has to play a forbidden point.
            for point in self._game.legal_moves() or (self._game.forbidden() if self._pass is None else ()):
                flags[actions[point]] = 1
        return {"observation": self._planes[agent].copy(), "action_mask": mask}

    def step(self, action: Action) -> None:
        """An illegal action raises `Refusal`, and changes nothing."""
        game, mover = self._game, self._game.next
        if mover is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("None is the action of an agent whose game is over")
        number = operator.index(action)
        if number == self._pass:
            game.skip()
        else:
            _, cols, players = self._shape
            row, col = game.drop(number) if self._has_gravity else game.play(*divmod(number, cols))
            for player, planes in enumerate(self._planes.values(), 1):
                planes[row, col, (mover - player) % players] = 1
        if (following := game.next) is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[following - 1]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        planes = self._planes[self.possible_agents[0]]
        cells = planes @ np.arange(1, len(self.possible_agents) + 1)
        text = "\n".join(" ".join(_MARKS[cell] for cell in row) for row in cells)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing to release, but PettingZoo wants this of an environment that renders."""

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes, mask = (spaces.Box(0, 1, shape, np.int8) for shape in (self._shape, (self._action_count,)))
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def _finish(self) -> None:
        if (winner := self._game.winner) is not None:
            self.rewards = dict.fromkeys(self.agents, -1.0) | {self.possible_agents[winner - 1]: 1.0}
            self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)
