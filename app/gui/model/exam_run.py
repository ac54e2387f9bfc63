"""An exam, as the window follows it."""

from dataclasses import dataclass, field

from app.gui.model.shelf import Card
from app.gui.model.worker import Brake
from learning.episodes.results import EngineName, Exam
from learning.scenario.schema import Scenario


@dataclass
class ExamRun:
    scenario: Scenario
    card: Card
    engine: EngineName
    episodes: int
    done: int = 0  # episodes so far
    brake: Brake = field(default_factory=Brake)

    def run(self) -> Exam | None:
        """None, if it was stopped."""
        from learning.episodes.exam import examine

        controller = self.card.genome.controller
        with self.brake.pool() as pool:
            return examine(
                self.scenario, controller, pool, episodes=self.episodes, engine=self.engine, on_progress=self.note
            )
        return None

    def note(self, done: int) -> None:
        self.done = done
