"""The open scenario, its genomes, and whatever is being done with them."""

import gc
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.gui.model.exam_run import ExamRun
from app.gui.model.opening import Opening, is_genome, read_opening
from app.gui.model.playback import Pilot, Playback
from app.gui.model.population import Population
from app.gui.model.preferences import Preferences
from app.gui.model.shelf import Card, adopt, discard, shelve
from app.gui.model.takes import Takes
from app.gui.model.training import Training, usual_teacher
from app.gui.model.worker import Worker
from app.gui.model.workshop import Workshop
from app.gui.theme import Appearance
from learning.episodes.results import EPISODES, EngineName, Exam
from learning.genome import Genome
from learning.scenario.schema import Scenario

FRAME = 16  # ms
LONGEST_FRAME = 0.1  # s. After a longer gap, the robot does not leap to catch up.
HEAD_START = 0.1  # s for the window to paint itself, before loading the kernels competes for the GIL
FRAMES_TO_NEWS = 20  # Figures and graphs that change faster cannot be read, and cost the trainer time.


def load_kernels() -> None:
    """A full collection holds every thread up while it walks Qt and numba, so none may, now or later."""
    time.sleep(HEAD_START)
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 1_000_000)
    import_module("learning.trainers.run")
    import_module("learning.episodes.traces")
    gc.freeze()
    gc.set_threshold(young, middle, old)


class Document(QObject):
    opened = Signal()
    browsed = Signal()  # to the gallery, or back
    changed = Signal()  # the cards, which is watched, or what work is going on
    progressed = Signal()  # a few times a second, during a training or an exam
    began_training = Signal()
    complained = Signal(str)
    announced = Signal(str)

    scenario: Scenario  # once there is an `opening`

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.appearance = Appearance(self.preferences)
        # `trainer` loads the kernels first, so whatever is asked of it meanwhile waits its turn.
        self.trainer, self.file_worker, self.ghost_worker = (
            Worker(name, self.complained.emit) for name in ("trainer", "file_worker", "ghost_worker")
        )
        self.playback = Playback()
        self.population = Population(self.playback, self.ghost_worker)
        self.takes, self.workshop = Takes(self.complained.emit), Workshop()
        self.workshop.rebuilt.connect(self.show_rebuilt)
        self.opening: Opening | None = None
        self.cards: dict[Path, Card] = {}
        self.watched: Card | None = None
        self.exams: dict[Path, Exam] = {}
        self.training: Training | None = None  # the latest, which may be over
        self.exam_run: ExamRun | None = None  # while it lasts
        self.is_training, self.is_browsing = False, True
        self.method = ""
        self.teacher: Path | None = None  # a card, the takes' folder, or whatever the scenario names
        self.engine: EngineName = "batch"
        self.episodes = EPISODES
        self.frames, self.last_frame = 0, time.perf_counter()
        self.timer = QTimer(self, interval=FRAME, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)

    def start(self) -> None:
        self.trainer.submit(load_kernels, lambda _: self.playback.wake(), self.changed.emit)
        self.timer.start()

    def close(self) -> None:
        self.timer.stop()
        self.abandon_work()
        self.takes.end()
        for worker in (self.trainer, self.file_worker, self.ghost_worker, self.takes.worker, self.workshop.worker):
            worker.close()
        self.preferences.settings.sync()

    def tick(self) -> None:
        before, self.last_frame = self.last_frame, time.perf_counter()
        self.frames += 1
        if (self.is_training or self.exam_run) and self.frames % FRAMES_TO_NEWS == 0:
            self.take_champion()
            self.progressed.emit()
        if self.is_browsing:
            return
        if self.training and self.training.report and self.is_in_training(self.watched):
            self.population.follow(self.training.report.population.genomes)
        self.playback.advance(min(self.last_frame - before, LONGEST_FRAME))

    def is_due(self, frames: int) -> bool:
        """Whether a panel that keeps up with the robot once in so many frames should do so now."""
        playing = self.playback.playing
        return self.frames % frames == 0 or self.playback.is_paused or playing is None or playing.is_over

    def open(self, name: str | Path) -> None:
        self.file_worker.submit(lambda: read_opening(str(name)), self.show)

    def reload(self) -> None:
        if self.opening and self.opening.file:
            self.open(self.opening.file)

    def show(self, opening: Opening) -> None:
        if self.is_training and opening.scenario == self.scenario:  # It is only coming back from the gallery.
            self.browse(False)
            return
        self.abandon_work()
        self.opening, self.scenario, self.method = opening, opening.scenario, opening.scenario.training.method
        self.cards, self.exams, self.training = {card.path: card for card in opening.cards}, {}, None
        if opening.file:
            self.preferences.note_recent(opening.file)
        self.teacher = usual_teacher(self.scenario, opening.cards)
        self.watch(opening.first)
        self.takes.open(self.scenario)
        self.opened.emit()
        self.browse(False)
        for complaint in opening.complaints:
            self.complained.emit(complaint)

    def show_rebuilt(self, before: Opening, after: Opening) -> None:
        if before is self.opening:
            self.show(after)

    def browse(self, is_browsing: bool) -> None:
        self.is_browsing = is_browsing or self.opening is None
        self.browsed.emit()
        self.changed.emit()

    def receive(self, path: Path) -> None:
        """A dropped genome joins the scenario on show. Anything else is opened."""
        if self.is_browsing or not is_genome(path):
            self.open(path)
            return
        scenario, cards = self.scenario, list(self.cards.values())

        def add(card: Card) -> None:
            if scenario is self.scenario:
                self.add(card)

        self.file_worker.submit(lambda: adopt(path, scenario, cards), add)

    def add(self, card: Card) -> None:
        if card.path not in self.cards:
            self.cards = {card.path: card} | self.cards
        self.watch(card)

    def renew(self, card: Card) -> None:
        """Put a card in the place of its earlier self."""
        self.cards[card.path] = card
        if self.watched and self.watched.path == card.path:
            self.watched = card
            self.playback.swap(card.genome.controller)
        self.changed.emit()

    def remove(self, card: Card) -> None:
        if self.exam_run and self.exam_run.card.path == card.path:
            self.stop()
        self.cards.pop(card.path, None)
        self.exams.pop(card.path, None)
        if self.teacher == card.path:
            self.teacher = usual_teacher(self.scenario, list(self.cards.values()))
        self.file_worker.submit(lambda: discard(card.path))
        if self.watched and self.watched.path == card.path:
            self.watch(next(iter(self.cards.values()), None))
        self.changed.emit()

    def watch(self, card: Card | None, replay: tuple[int, EngineName] | None = None) -> None:
        assert self.opening
        self.watched = card
        self.playback.watch(self.scenario, card.genome.controller if card else self.opening.untrained, replay)
        self.playback.set_paused(False)
        self.changed.emit()

    def hand_over(self, pilot: Pilot) -> None:
        self.watched = None
        self.playback.hand_over(pilot)
        self.playback.set_paused(False)
        self.changed.emit()

    def keep(self, genome: Genome, name: str) -> None:
        """Give a genome a card, and leave the robot with whoever has it."""
        scenario = self.scenario

        def add(card: Card) -> None:
            if scenario is self.scenario:
                self.cards = {card.path: card} | self.cards
                self.announced.emit(f"Kept as {card.title}.")
                self.changed.emit()

        self.file_worker.submit(lambda: shelve(genome, scenario, name), add)

    def choose_method(self, method: str, teacher: Path | None) -> None:
        self.method, self.teacher = method, teacher
        self.changed.emit()

    def train(self, origin: Card | None = None) -> None:
        """From nothing, or on from a card."""
        self.abandon_work()
        card = self.cards.get(self.teacher) if self.teacher else None
        teacher = list(self.takes.lengths) if self.teacher == self.takes.folder else card.genome if card else None
        training = Training(self.scenario, self.method, teacher, origin)
        self.training, self.is_training = training, True
        self.trainer.submit(training.run, last=lambda: self.end_training(training))
        self.changed.emit()
        self.began_training.emit()

    def is_in_training(self, card: Card | None) -> bool:
        champion = self.training.card if self.training and self.is_training else None
        return card is not None and champion is not None and card.path == champion.path

    def take_champion(self) -> None:
        card = self.training.card if self.training and self.is_training else None
        if card and card is not self.cards.get(card.path):
            (self.renew if card.path in self.cards else self.add)(card)

    def end_training(self, training: Training) -> None:
        if training is not self.training:
            if training.card and training.card.path in self.cards:  # Its scenario was opened again meanwhile.
                self.renew(training.card)
            return
        self.take_champion()
        self.is_training = False
        self.population.clear()
        if training.card and training.exam:
            self.exams[training.card.path] = training.exam
            grades = f"{training.card.title} succeeded in {training.exam.grade}. {training.gait or ''}"
            self.announced.emit(grades.strip())
        self.progressed.emit()
        self.changed.emit()

    def examine(self) -> None:
        if self.watched and not self.is_training and not self.exam_run:
            exam_run = self.exam_run = ExamRun(self.scenario, self.watched, self.engine, self.episodes)
            self.trainer.submit(exam_run.run, lambda exam: self.grade(exam_run, exam), lambda: self.end_exam(exam_run))
            self.changed.emit()

    def grade(self, exam_run: ExamRun, exam: Exam | None) -> None:
        card = exam_run.card
        if exam is None or exam_run is not self.exam_run:
            return
        self.exams[card.path] = exam
        if card.is_kept and card.genome.exam is None and card.is_at_home(self.scenario):
            graded = replace(card, genome=card.genome.model_copy(update={"exam": exam.grade}))
            self.file_worker.submit(lambda: graded.genome.save(graded.path))
            self.renew(graded)

    def end_exam(self, exam_run: ExamRun) -> None:
        if exam_run is self.exam_run:
            self.exam_run = None
            self.changed.emit()

    def stop(self) -> None:
        if self.training and self.is_training and self.playback.is_ready:
            self.training.stop()
        else:
            self.abandon_work()
            self.changed.emit()

    def abandon_work(self) -> None:
        if self.training:
            self.training.abandon()
        if self.exam_run:
            self.exam_run.brake.pull()
        self.is_training, self.exam_run = False, None
        self.population.clear()
