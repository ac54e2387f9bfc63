"""Code for a robot, made from a genome."""

from collections.abc import Callable
from pathlib import Path

from learning.export.c import c_files
from learning.files import write_file
from learning.genome import Genome
from learning.mistake import Mistake

FORMS: dict[str, Callable[[Genome], dict[str, str]]] = {"c": c_files}


def export(genome: Genome, form: str, folder: Path, *, replace: bool = False) -> list[Path]:
    """Write the files into `folder`; or none of them, if that would replace a different one unasked."""
    files = {folder / name: text for name, text in FORMS[form](genome).items()}
    for path, text in files.items():
        if not replace and path.is_file() and path.read_bytes() != text.encode():
            raise Mistake(f"{path} exists already and differs; choose another folder, or add --replace")
    for path, text in files.items():
        write_file(path, text)
    return list(files)
