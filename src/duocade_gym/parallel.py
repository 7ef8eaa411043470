"""A two-seat game as a PettingZoo environment."""

from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle, seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from duocade_gym.episodes import Episodes, State
from duocade_gym.rendering import MODES, Renderer
from duocade_gym.task import GameName, find_game
from duocade_kit import BadInput, Match, choose

SEATS = {"player_1": 1, "player_2": 2}

Observations = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class ParallelGameEnv(ParallelEnv[str, NDArray[Any], Any], EzPickle):  # type: ignore[misc]
    """Two agents, `player_1` and `player_2`, who act in the same step.

    It takes the settings of `GameEnv`, apart from `seat` and `opponent`. `controls` is by agent.
    """

    def __init__(
        self,
        game: GameName,
        *,
        controls: Mapping[str, Sequence[str]] | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        EzPickle.__init__(self, game, controls=controls, render_mode=render_mode, **settings)
        found = find_game(game)
        if found.seats != len(SEATS):
            raise BadInput(f"{found.name} has one seat; make it with gymnasium.make")
        chosen = {choose("agent", agent, SEATS): own for agent, own in (controls or {}).items()}
        by_seat = {seat: chosen.get(agent, ()) for agent, seat in SEATS.items()}
        self._episodes = Episodes(found, by_seat, (), **settings)
        task, actions = self._episodes.task, self._episodes.actions
        self._renderer = Renderer(render_mode, found.title, task.frameskip)
        self._dice, _ = seeding.np_random()
        self.render_mode = self._renderer.mode
        name, fps = f"duocade_{found.name}_v0", self._renderer.fps
        self.metadata = {"name": name, "render_modes": MODES, "render_fps": fps}
        self.possible_agents = list(SEATS)
        self.agents: list[str] = []
        self._observation_spaces = {agent: task.observation_space() for agent in SEATS}
        self._action_spaces = {a: Discrete(len(actions[seat])) for a, seat in SEATS.items()}

    @property
    def match(self) -> Match[Any]:
        """Give the match itself, with nothing hidden. Only look at it."""
        return self._episodes.match

    def observation_space(self, agent: str) -> Box:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[Any]:
        return self._action_spaces[agent]

    def get_action_meanings(self, agent: str) -> list[str]:
        """Say what each of an agent's actions holds or turns."""
        return self._episodes.actions[SEATS[agent]].meanings()

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """`seed` is the match's own. `options` are the game's, for this episode."""
        if seed is not None:
            self._dice, _ = seeding.np_random(seed)
        # PettingZoo's own test passes one that is called "options".
        own = {name: value for name, value in (options or {}).items() if name != "options"}
        self._episodes.reset(seed, self._dice, own)
        self.agents = list(SEATS)
        return self._observe(), self._infos()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out of `actions` rests."""
        if not self.agents:
            return {}, {}, {}, {}, {}
        episodes, by_seat = self._episodes, {SEATS[a]: action for a, action in actions.items()}
        rewards = episodes.step({1: 0, 2: 0} | by_seat, self._dice)
        if episodes.terminated or episodes.truncated:
            self.agents = []
        return (
            self._observe(),
            {agent: rewards[seat] for agent, seat in SEATS.items()},
            dict.fromkeys(SEATS, episodes.terminated),
            dict.fromkeys(SEATS, episodes.truncated),
            self._infos(),
        )

    def snapshot(self) -> State:
        """Copy the episode, with the dice for sticky actions."""
        return self._episodes.snapshot(self._dice)

    def restore(self, state: State) -> Observations:
        """Go back to a snapshot, any number of times, and give the observations there."""
        self._episodes.restore(state, self._dice)
        self.agents = [] if self._episodes.terminated or self._episodes.truncated else list(SEATS)
        return self._observe()

    def render(self) -> Any:
        if self.render_mode:
            return self._renderer.render(self._episodes.task.picture(self.match))
        return None

    def close(self) -> None:
        """Write the bag of an episode that is under way, and close any window."""
        self._renderer.close()
        self._episodes.close()

    def _observe(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return {a: self._episodes.task.observe(self.match, seat) for a, seat in SEATS.items()}

    def _infos(self) -> Infos:
        return {agent: self._episodes.info(seat) for agent, seat in SEATS.items()}
