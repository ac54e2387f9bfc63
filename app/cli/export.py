from pathlib import Path

import click

from app.cli.options import json_option
from app.cli.output import result
from learning.export import FORMS, export
from learning.genome import load_genome
from learning.mistake import Mistake


@click.command()
@click.argument("name", metavar="GENOME")
@click.option("--as", "form", type=click.Choice(list(FORMS)), default="c", help="What to write.")
@click.option("-o", "--output", "folder", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--replace", is_flag=True, help="Replace files of the same names in that folder.")
@json_option
def command(name: str, form: str, folder: Path, replace: bool, as_json: bool) -> None:
    """Write GENOME as code for a board, into a folder."""
    if folder.suffix in (".h", ".c") and not folder.is_dir():
        raise Mistake(f"-o takes a folder, and {folder} looks like a file; give its folder, such as -o {folder.parent}")
    genome = load_genome(name)
    files = [str(path) for path in export(genome, form, folder, replace=replace)]
    controller = genome.controller
    data = {"id": controller.id, "bytes": len(controller.code), "files": files}
    result(as_json, data, f"Wrote {', '.join(files)}: controller {controller.id}, {len(controller.code)} bytes.")
