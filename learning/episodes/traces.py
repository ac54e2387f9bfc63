"""Records of episodes: one in full, or the paths of a whole population."""

import csv
import io
from dataclasses import dataclass

import numpy as np

from learning.controller.steps import Constants
from learning.episodes.episode import Episode
from learning.episodes.kernels import film
from learning.episodes.playing import Playing
from learning.scenario.schema import Scenario
from physics.body import Pose, heading
from physics.lanes import Ints
from physics.lanes.tables import in_lanes, row_of, unpack


def trace(playing: Playing) -> Episode:
    """Play the first lane to its end. Each field of the result has an element for every period."""
    columns = []
    while not playing.is_over:
        playing.step()
        columns.append(playing.table[:, 0].copy())
    return unpack(Episode, np.array(columns).T)


def as_csv(scenario: Scenario, episode: Episode) -> str:
    """A row for each period: the readings and commands with which it began, and the pose at its end."""
    robot, body = scenario.robot, episode.robot.body
    names = ["time (s)", "x (m)", "y (m)", "heading (deg)", "spin (deg/s)"]
    # The prefixes also keep a spreadsheet from taking a user's name for a formula.
    names += [f"reading {channel.name}" for channel in robot.readings]
    names += [f"command {channel.name}" for channel in robot.commands]
    motion = [episode.outcome.seconds, body.pose.x, body.pose.y, np.degrees(heading(body.pose)), np.degrees(body.spin)]
    signals = episode.registers[: len(robot.readings)] + episode.registers[episode.outputs :][: len(robot.commands)]
    text = io.StringIO()
    rows = np.column_stack(motion + signals)
    csv.writer(text, lineterminator="\n").writerows([names, *([f"{cell:.6g}" for cell in row] for row in rows)])
    return text.getvalue()


@dataclass(frozen=True)
class Ghosts:
    poses: Pose  # a row for each period, and a column for each genome
    periods: Ints  # that each one's episode lasted


def ghosts(playing: Playing, genomes: Constants) -> Ghosts:
    """Play a fresh episode on the batch engine with up to WIDTH genomes of its controller's shape."""
    episode, pose = playing.episode, playing.episode.robot.body.pose
    rows = np.array([row_of(playing.table, field) for field in (pose.x, pose.y, pose.cos, pose.sin)])
    frames = np.empty((int(episode.task.periods.max()), len(rows), len(genomes)), np.int32)
    count = film(playing.table, playing.controller.program, in_lanes(genomes.T), playing.pages, rows, frames)
    return Ghosts(unpack(Pose, frames[:count].swapaxes(0, 1)), episode.outcome.periods[: len(genomes)])
