"""Reads all that the window needs in order to show a scenario or a genome."""

from dataclasses import dataclass
from pathlib import Path

from app.gui.model.shelf import Card, read_cards
from learning.controller.steps import Controller
from learning.genome import SUFFIX, built_in_genomes, load_genome, untrained
from learning.scenario.file import load_scenario
from learning.scenario.schema import Scenario


@dataclass(frozen=True)
class Opening:
    file: Path | None  # None for a built-in
    scenario: Scenario
    cards: list[Card]
    first: Card | None  # the one to watch
    untrained: Controller  # what drives while there is no card
    complaints: list[str]
    original: Scenario  # as it was read, before any change in the window


def is_genome(name: str | Path) -> bool:
    return Path(name).suffix.lower() == SUFFIX


def read_opening(name: str) -> Opening:
    """`name` is a file or a built-in, of either kind."""
    file = Path(name).absolute() if Path(name).is_file() else None
    named = None
    if file is None and name in built_in_genomes():
        named = Card.of(built_in_genomes()[name], load_genome(name))
        scenario = load_scenario(named.path.parent.name)
    elif is_genome(name):
        named = Card.of(Path(name).absolute(), load_genome(name))
        scenario = named.genome.scenario
    else:
        scenario = load_scenario(name)
    return opening_of(scenario, scenario, file, named)


def opening_of(scenario: Scenario, original: Scenario, file: Path | None, named: Card | None = None) -> Opening:
    cards, complaints = read_cards(scenario)
    if named and all(card.path != named.path for card in cards):
        cards.insert(0, named)
    champions = [card for card in cards if card.path.stem == "champion" and card.is_at_home(scenario)]
    first = named or next(iter(champions + cards), None)
    return Opening(file, scenario, cards, first, untrained(scenario).controller, complaints, original)
