"""Up to WIDTH Q-learners: in bulk for training, or one action at a time for watching."""

from dataclasses import asdict, dataclass, fields

import numpy as np

from learning.controller.steps import Constants, Controller, Program
from learning.controller.table import QTable, TableLayout
from learning.episodes.episode import Episode
from learning.episodes.playing import Playing
from learning.episodes.q_kernels import COUNT, MOVING, Records, decide, practise
from learning.episodes.q_update import CERTAIN, LESSON, MEMORY, WORD
from learning.episodes.scoring import Terms
from learning.mistake import Mistake
from learning.scenario.schema import Scenario
from physics.lanes import WIDTH, Lanes
from physics.lanes.tables import Table, in_lanes, row_of, unpack

type Arguments = tuple[Table, Program, Table, Table, Records, Lanes, Table, Table, Records]

WHOLE_REWARD = 8192  # what the weights of a task's reward add up to, in the table


@dataclass(frozen=True)
class Update:
    """In the units of the reward."""

    state: int
    action: int
    reward: float
    before: float
    after: float


def value_unit(scenario: Scenario) -> float:
    """What a reward of 1 is in the table."""
    weights = sum(abs(weight) for _, weight in scenario.task.reward)
    return COUNT if scenario.training.q.reward_from else WHOLE_REWARD / (weights or 1)


def fresh_value(scenario: Scenario) -> int:
    return min(max(round(scenario.training.q.optimism * value_unit(scenario)), -WORD), WORD)


class Learners:
    """`genomes` has a row of constants for each. Their tables change in `constants`, a column each."""

    def __init__(
        self, scenario: Scenario, controller: Controller, genomes: Constants, random: np.random.Generator
    ) -> None:
        spec = scenario.controller
        assert isinstance(spec, QTable)
        self.scenario, self.controller, self.layout = scenario, controller, TableLayout.of(controller)
        self.constants, self.unit = in_lanes(genomes.T), value_unit(scenario)
        self.streams = in_lanes((random.integers(2**31, size=(1, WIDTH)) | 1).astype(np.int32))
        self.memories = np.zeros(len(genomes), MEMORY)
        self.memories["entry"] = self.memories["last_entry"] = -1
        reward = scenario.task.reward
        self.weights = np.array([getattr(reward, term.name) * self.unit for term in fields(Terms)], np.float32)
        homes = [] if spec.actions else [spec.home(servo) for servo in scenario.robot.servos]
        limits = [(self.layout.digits + k, -home, spec.positions - 1 - home) for k, home in enumerate(homes)]
        self.positions = np.array(limits, np.int32).reshape(-1, 3)

    def lesson(self, generation: int, first_register: int) -> np.ndarray:
        q, readings = self.scenario.training.q, [channel.name for channel in self.scenario.robot.readings]
        if q.reward_from and q.reward_from not in readings:
            raise Mistake(f"{self.scenario.name}: training.q.reward_from must be one of: {', '.join(readings)}")
        told = asdict(self.layout) | {
            "alpha": max(round(CERTAIN * q.alpha * q.alpha_decay ** (generation - 1)), 1),
            "gamma": round(CERTAIN * q.gamma),
            "epsilon": round(CERTAIN * q.epsilon * q.epsilon_decay ** (generation - 1)),
            "restart": q.restart,
            "registers": first_register,
            "counter": readings.index(q.reward_from) if q.reward_from else -1,
        }
        return np.array([tuple(told[name] for name in LESSON.names or ())], LESSON)

    def arguments(self, table: Table, pages: Table, generation: int) -> Arguments:
        first_register = row_of(table, unpack(Episode, table).registers[0])
        taught = self.lesson(generation, first_register), self.weights, self.positions, self.streams, self.memories
        return table, self.controller.program, self.constants, pages, *taught

    def practise(self, episodes: Table, pages: Table, generation: int, stop: np.ndarray) -> None:
        """One generation's actions, on the batch engine."""
        arguments, actions = self.arguments(in_lanes(episodes), pages, generation), self.scenario.training.q.actions
        practise(*arguments, np.ascontiguousarray(episodes.T), actions, stop)

    def step(self, playing: Playing) -> Update | None:
        """One action in a live episode, on either engine. Returns what the first learner learnt from the one before.

        Once `playing` is over, call this once more, to learn from its end, before going on to another.
        """
        memory, is_over = self.memories[0], playing.is_over
        memory["last_entry"] = -1
        decide(*self.arguments(playing.table, playing.pages, 1 + memory["taken"] // self.scenario.training.q.actions))
        if not is_over:
            playing.step(MOVING)
        if (entry := int(memory["last_entry"])) < 0:
            return None
        numbers = memory["last_reward"], memory["last_value"], self.constants[self.layout.first_value + entry, 0]
        return Update(*divmod(entry, self.layout.actions), *(float(number) / self.unit for number in numbers))
