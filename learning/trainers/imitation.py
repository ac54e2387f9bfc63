"""Imitation: a pupil learns the commands of a teacher, or of recorded takes.

With a teacher this is DAgger (Ross, Gordon and Bagnell, 2011): the teacher labels the states that the
pupil reaches, so the pupil learns to recover from its own mistakes. In place of a growing store of old
episodes, each generation plays new ones with the teacher, the pupil, and a sample of its earlier selves.
"""

import hashlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from learning.controller.blueprint import Parameters
from learning.controller.network import Network
from learning.controller.steps import Constants, Controller
from learning.controller.table import QTable
from learning.episodes.playing import Playing
from learning.episodes.pool import Pool
from learning.episodes.seeds import trainer_seeds
from learning.episodes.traces import Drives, drives, replay
from learning.genome import Genome
from learning.mistake import Mistake
from learning.scenario.schema import Scenario
from learning.takes import Take
from learning.trainers.pupils import Examples, NetworkPupil, TablePupil
from learning.trainers.trainer import Generation, Losses, State, Trainer
from physics.lanes import WIDTH, Ints

type Teacher = Genome | list[Take]

EPISODES = 32  # on which each generation's fitness is shown
HELD_OUT = 5  # One episode or take in so many is never learnt from.
EARLIER_WEIGHTS = 10_000  # how many of its earlier selves' weights a pupil keeps, up to MOST_SELVES selves
MOST_SELVES = 16
PATTERNS_AT_ONCE, HELD_OUT_PATTERNS = 48_000, 16_000
LEAST_EXAMPLES = 20_000  # in a generation; short takes are gone over several times
HALF_RATE = 30  # generations after which the steps have half their first size


class Imitation(Trainer):
    validate_every = 2

    def __init__(self, scenario: Scenario, seed: int, pool: Pool, teacher: Teacher) -> None:
        super().__init__(scenario, seed, pool)
        spec, self.teacher = scenario.controller, teacher
        if not isinstance(spec, Network | QTable):
            raise Mistake(f'{scenario.name}: a {spec.kind} cannot imitate; set controller.kind = "network"')
        arguments = scenario.robot, self.blueprint
        self.pupil = NetworkPupil(spec, *arguments) if isinstance(spec, Network) else TablePupil(spec, *arguments)
        self.desk = Playing(scenario, self.blueprint.template, [0])
        if isinstance(teacher, Genome):
            self.source, self.teachers_desk = teacher.controller.id, Playing(scenario, teacher.controller, [0])
        else:
            self.source = hashlib.sha256(
                b"".join(np.hstack([t.readings, t.commands]).tobytes() for t in teacher)
            ).hexdigest()[:8]

    def first_state(self, origin: Parameters) -> State:
        state = self.pupil.first_state(origin, self.random(0))
        return state | {"selves": np.tile(state["weights"], (min(EARLIER_WEIGHTS // len(origin), MOST_SELVES), 1))}

    def candidate(self, state: State) -> Parameters:
        return state["weights"]

    def next_state(self, state: State, generation: int) -> tuple[State, Generation]:
        random, settings, selves = self.random(generation), self.scenario.training.imitate, state["selves"].copy()
        constants = self.blueprint.constants(state["weights"][np.newaxis])
        if not isinstance(self.teacher, Genome):
            lessons = self.from_takes(self.teacher)
        elif settings.patterns:
            lessons = self.from_patterns(generation)
        else:
            lessons = self.from_driving(
                self.teacher.controller, np.vstack([constants, self.blueprint.constants(selves)]), generation
            )
        learnt, held_out = (self.examples(constants, part) for part in lessons)

        for _ in range(-(-LEAST_EXAMPLES // len(learnt.inputs))):
            self.pool.check()
            state = self.pupil.fit(state, learnt, settings.rate / (1 + generation / HALF_RATE), random)
        if (place := random.integers(generation)) < len(selves):  # Every earlier self has the same chance to stay.
            selves[place] = state["weights"]

        sample = Examples(*(array[:HELD_OUT_PATTERNS] for array in vars(learnt).values()))
        unseen = self.pupil.loss(state["weights"], held_out) if len(held_out.inputs) else (None, None)
        played = self.judge(
            self.blueprint.constants(state["weights"][np.newaxis]), self.episodes_for(generation, EPISODES)
        )
        return state | {"selves": selves}, replace(
            played, losses=Losses(self.pupil.loss(state["weights"], sample)[0], *unseen)
        )

    def examples(self, constants: Constants, lessons: list[tuple[Drives, Ints]]) -> Examples:
        """What the pupil would have had as inputs, with these weights, beside the teacher's commands."""
        pupil, robot, parts = self.pupil, self.scenario.robot, []
        self.desk.constants[:] = constants.T
        homes = [0] * (len(robot.commands) - len(robot.servos)) + [servo.home for servo in robot.servos]
        for driven, commands in lessons:
            self.pool.check()
            steps = None if pupil.has_feedback else pupil.steps_before
            inputs = replay(self.desk, driven.readings, pupil.watched, steps)
            if pupil.has_feedback:  # By the end of a period, what is fed back has been replaced by the next period's.
                fed_back = np.s_[:, pupil.sensed :]
                inputs[fed_back] = np.vstack([0 * inputs[:1], inputs[:-1]])[fed_back]
            previous = np.vstack([0 * commands[:1] + np.reshape(homes, (-1, 1)), commands[:-1]])
            parts.append([driven.rows(signals) for signals in (inputs, commands, previous)])
        return Examples(*map(np.vstack, zip(*parts, strict=True))) if parts else Examples(*np.empty((3, 0, 0), int))

    def labelled(self, driven: Drives) -> tuple[Drives, Ints]:
        controller = self.teachers_desk.controller
        outputs = range(controller.outputs, controller.outputs + controller.commands)
        return driven, replay(self.teachers_desk, driven.readings, outputs)

    def from_driving(self, teacher: Controller, pupils: Constants, generation: int) -> list[list[tuple[Drives, Ints]]]:
        """`pupils` starts with the latest. The episodes held out are its own."""
        template, lessons = self.blueprint.template, []
        drivers = [(template, pupils[:1])] * 2 + [(template, pupils), (teacher, teacher.constants[np.newaxis])]
        for index, (controller, genomes) in enumerate(drivers):
            self.pool.check()
            seeds = trainer_seeds(self.seed, "lessons", (generation * len(drivers) + index) * WIDTH, WIDTH)
            lessons.append(self.labelled(driven := drives(Playing(self.scenario, controller, seeds), genomes)))
            self.steps += int(driven.periods.sum())
        return [lessons[1:], lessons[:1]]

    def from_takes(self, takes: list[Take]) -> list[list[tuple[Drives, Ints]]]:
        """Whole takes are held out, since one period is much like the next."""
        held_out = takes[1::HELD_OUT]
        learnt = [take for index, take in enumerate(takes) if index % HELD_OUT != 1]
        return [
            [as_lesson(part[first : first + WIDTH]) for first in range(0, len(part), WIDTH)]
            for part in (learnt, held_out)
        ]

    def from_patterns(self, generation: int) -> list[list[tuple[Drives, Ints]]]:
        learnt, held_out = self.patterns
        chosen = learnt[(np.arange(PATTERNS_AT_ONCE) + generation * PATTERNS_AT_ONCE) % len(learnt)]
        return [[self.labelled(as_drives(self.as_readings(part)))] for part in (chosen, held_out)]

    @cached_property
    def patterns(self) -> tuple[Ints, Ints]:
        """Numbers whose bits are the rays, all different; no pattern held out is ever learnt from."""
        readings = self.scenario.robot.readings
        if any(channel.unit != "mm" for channel in readings) or not 8 <= len(readings) <= 62:
            raise Mistake(
                f"{self.scenario.name}: training.imitate.patterns needs 8 to 62 readings, all distances; set it to 0"
            )
        held_out = min(HELD_OUT_PATTERNS, 2 ** len(readings) // 4)
        count = min(self.scenario.training.imitate.patterns + held_out, 2 ** len(readings))
        patterns = self.random(0).choice(2 ** len(readings), count, replace=False)
        return patterns[held_out:], patterns[:held_out]

    def as_readings(self, patterns: Ints) -> Ints:
        """A 1 is something at half the controller's reach, and a 0 is no return."""
        return (patterns[:, np.newaxis] >> np.arange(len(self.scenario.robot.readings)) & 1) * round(
            500 * self.pupil.spec.reach
        )


def as_drives(rows: Ints) -> Drives:
    """Readings that have no order, dealt out among the lanes."""
    dealt = rows.reshape(-1, WIDTH, rows.shape[1]).swapaxes(1, 2)
    return Drives(np.ascontiguousarray(dealt, np.int32), np.full(WIDTH, len(dealt)))


def as_lesson(takes: list[Take]) -> tuple[Drives, Ints]:
    periods = np.array([len(take.readings) for take in takes])

    def side_by_side(signals: list[Ints]) -> Ints:
        padded = [np.pad(rows, [(0, periods.max() - len(rows)), (0, 0)]) for rows in signals]
        return np.ascontiguousarray(np.stack(padded, axis=2))

    return Drives(side_by_side([take.readings for take in takes]), periods), side_by_side(
        [take.commands for take in takes]
    )
