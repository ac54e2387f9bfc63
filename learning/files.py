"""Reads and writes users' files."""

import os
import secrets
import shutil
from itertools import count
from pathlib import Path

from learning.mistake import Mistake


def read_text(path: Path, most_megabytes: int) -> str:
    try:
        if path.stat().st_size > most_megabytes * 1_000_000:
            raise Mistake(f"{path} is over {most_megabytes} MB, the limit for such a file; is it the right one?")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Mistake(f"{path} cannot be read ({error.strerror}); check its name and its permissions") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text; save it again with UTF-8 as its encoding") from None


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one move, so that it is always the old one or the new one, whole."""
    target = path.resolve()
    draft = target.parent / f".skidpad-{secrets.token_hex(4)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Mistake(f"{path} cannot be written ({error.strerror}); choose another place") from None


def unused_name(folder: Path, name: str, suffix: str) -> Path:
    """The first of NAME, NAME-2, … that no file has. Whatever `name` holds, the result lies in `folder`."""
    stem = "-".join("".join(letter if letter.isalnum() else " " for letter in name.lower()).split())[:60] or "untitled"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
