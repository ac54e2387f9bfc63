"""What the gallery shows of each built-in scenario."""

from dataclasses import dataclass, replace

import numpy as np

from app.gui.drawing.story import tracks_of
from app.gui.drawing.tracks import Tracks
from app.gui.model.playback import first_moments
from learning.controller.steps import Controller
from learning.episodes.episode import Episode
from learning.genome import load_genome
from learning.scenario.file import built_in_scenarios, load_scenario
from learning.scenario.schema import Scenario
from physics.lanes.tables import unpack

FIRST = ["spinbot", "corridor", "crawler"]
CANDIDATES = 8  # episodes, of which the one that best suits a wide picture is shown


@dataclass(frozen=True)
class Preview:
    name: str
    scenario: Scenario
    champion: Controller
    seed: int
    episode: Episode  # only its start, until it has been played
    tracks: Tracks


def gallery_names() -> list[str]:
    return FIRST + sorted(set(built_in_scenarios()) - set(FIRST))


def read_preview(name: str) -> Preview:
    scenario, champion = load_scenario(name), load_genome(f"{name}/champion").controller
    seeds = [CANDIDATES * gallery_names().index(name) + number for number in range(CANDIDATES)]
    table = first_moments(scenario, champion, seeds)
    episodes = unpack(Episode, table)
    goal, start = episodes.task, episodes.robot.body.pose
    best = int(np.argmin(abs(np.arctan2(goal.y - start.y, goal.x - start.x))))
    return Preview(name, scenario, champion, seeds[best], unpack(Episode, table[:, [best]]), Tracks())


def played(preview: Preview) -> Preview:
    from learning.episodes.playing import Playing
    from learning.episodes.traces import trace

    episode = trace(Playing(preview.scenario, preview.champion, [preview.seed]))
    return replace(preview, episode=episode, tracks=tracks_of(episode))
