import click

from app.cli.options import json_option
from app.cli.output import result
from learning.genome import built_in_genomes
from learning.scenario.file import built_in_scenarios, load_scenario


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the built-in scenarios and their genomes."""
    entries, lines = [], []
    for name, path in built_in_scenarios().items():
        scenario = load_scenario(path)
        genomes = [genome for genome in built_in_genomes() if genome.startswith(f"{name}/")]
        entries.append({"name": name, "title": scenario.name, "about": scenario.about, "genomes": genomes})
        lines.append(f"{name}\n    {scenario.about}\n    Genomes: {', '.join(genomes)}")
    result(as_json, {"scenarios": entries}, "\n".join(lines))
