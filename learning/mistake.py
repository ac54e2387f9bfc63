"""The one error that users are meant to see."""


class Mistake(Exception):  # noqa: N818
    """Something that a user can put right: one sentence that names the file, the field and the cure."""

    def __str__(self) -> str:
        sentence = "".join(letter if letter.isprintable() else " " for letter in super().__str__())
        return sentence if sentence.endswith((".", "?")) else f"{sentence}."
