"""The genomes that belong with a scenario: the built-in ones, and the user's in their data folder."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assets import ASSETS
from learning.export import export
from learning.files import data_folder, reserve, slug, writing
from learning.genome import SUFFIX, Genome, built_in_genomes, load_genome
from learning.mistake import Mistake
from learning.scenario.schema import Scenario


@dataclass(frozen=True)
class Card:
    """A genome, and the file that holds it."""

    path: Path
    genome: Genome
    size: int  # bytes on a chip

    @classmethod
    def of(cls, path: Path, genome: Genome) -> Card:
        return cls(path, genome, len(genome.controller.code))

    @property
    def title(self) -> str:
        return self.path.stem.replace("-", " ").capitalize()

    @property
    def is_kept(self) -> bool:
        """Whether its file is the window's own. The window never changes or deletes any other."""
        return self.path.is_relative_to(data_folder() / "genomes")

    @property
    def is_built_in(self) -> bool:
        return self.path.is_relative_to(str(ASSETS))

    @property
    def file_name(self) -> str:
        """What to call a copy."""
        return f"{slug(self.genome.scenario.name)}-{slug(self.path.stem)}{SUFFIX}"

    def is_at_home(self, scenario: Scenario) -> bool:
        """Whether its exam says anything about this scenario."""
        own = self.genome.scenario
        return (own.robot, own.world, own.task) == (scenario.robot, scenario.world, scenario.task)


def shelf_of(scenario: Scenario) -> Path:
    """By name, so that a scenario keeps its genomes when its file is edited or moved."""
    return data_folder() / "genomes" / slug(scenario.name)


def read_cards(scenario: Scenario) -> tuple[list[Card], list[str]]:
    """The cards that fit, the user's newest first; and a complaint for each file that cannot be read."""
    with writing(shelf_of(scenario)):
        kept = [path for path in shelf_of(scenario).glob(f"*{SUFFIX}") if path.is_file() and path.stat().st_size]
        kept.sort(key=lambda path: -path.stat().st_mtime)
    cards, complaints = [], []
    for path in [*kept, *built_in_genomes().values()]:
        try:
            genome = load_genome(path)
        except Mistake as mistake:
            complaints.append(str(mistake))
            continue
        if path in kept or genome.scenario.name == scenario.name:
            with suppress(Mistake):
                genome.check_fits(scenario, path.name)
                cards.append(Card.of(path, genome))
    return cards, complaints


def reserve_run(scenario: Scenario) -> Path:
    """A new, empty file for a run, so that no other window can choose the same name."""
    return reserve(shelf_of(scenario), "run", SUFFIX, always_numbered=True)


def adopt(path: Path, scenario: Scenario, cards: list[Card]) -> Card:
    """Copy a genome to the scenario's shelf, unless one of these cards has its controller already."""
    genome = load_genome(path)
    genome.check_fits(scenario, path.name)
    if twin := next((card for card in cards if card.genome.controller == genome.controller), None):
        return twin
    return shelve(genome, scenario, path.stem)


def shelve(genome: Genome, scenario: Scenario, name: str) -> Card:
    path = reserve(shelf_of(scenario), name, SUFFIX)
    genome.save(path)
    return Card.of(path, genome)


def discard(path: Path) -> None:
    with writing(path.parent):
        path.unlink(missing_ok=True)


def hand_out(card: Card, form: str) -> list[Path]:
    """Write a card's files for a drag. Each drag has a folder of its own, which stays: a target may read it late."""
    drags = data_folder() / "dragged"
    with writing(drags):
        drags.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{card.genome.controller.id}-", dir=drags))
    if form != "genome":
        return export(card.genome, form, folder)
    card.genome.save(folder / card.file_name)
    return [folder / card.file_name]
