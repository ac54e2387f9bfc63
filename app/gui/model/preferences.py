"""What the window remembers from one day to the next."""

from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QByteArray, QSettings

MOST_RECENT = 8


class Preferences:
    """A damaged or missing entry reads as empty."""

    def __init__(self) -> None:
        path = user_config_path("skidpad", appauthor=False) / "window.ini"
        self.settings = QSettings(str(path), QSettings.Format.IniFormat)

    def text(self, key: str) -> str:
        value = self.settings.value(key)
        return value if isinstance(value, str) else ""

    def layout(self, key: str) -> QByteArray:
        value = self.settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | QByteArray) -> None:
        self.settings.setValue(key, value)

    @property
    def recent(self) -> list[Path]:
        """The latest first."""
        return [Path(line) for line in self.text("recent").splitlines()]

    def note_recent(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent if other != path)]
        self.keep("recent", "\n".join(map(str, paths[:MOST_RECENT])))
