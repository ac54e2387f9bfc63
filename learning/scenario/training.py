"""How a scenario is trained."""

from typing import Literal

from physics.quantities import Spec, number, setting

type Method = Literal["cma", "ga"]


class Training(Spec):
    """Settings for the trainers. Where one is unset, each method has its own default."""

    method: Method = setting("cma", "CMA-ES, or the published genetic algorithm.")
    population: int | None = number(None, "genomes", 4, 1024, "In each generation.")
    episodes: int | None = number(None, "episodes", 1, 1024, "That each genome meets in a generation.")
    sigma: float = number(0.25, "", 0.001, 10, "How widely CMA-ES spreads its weights, at first and at most.")
    validation: int = number(2000, "episodes", 1, 20_000, "On which the champion is chosen.")
    patience: int = number(120, "generations", 1, 1_000_000, "Given no limit, stop after so many without progress.")
