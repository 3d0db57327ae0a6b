"""What is raised in place of a guess."""

from typing import Any


class Question(ValueError):
    """A doubt that one option settles. `answers` maps each meaning to a value of that option."""

    def __init__(self, doubt: str, option: str, answers: dict[str, Any]) -> None:
        super().__init__(doubt, option, answers)
        self.doubt, self.option, self.answers = doubt, option, answers

    def __str__(self) -> str:
        cures = (f"{self.option}={value!r} {meaning}" for meaning, value in self.answers.items())
        return f"{self.doubt} Say {'; or '.join(cures)}."


def refuse_over(limit: int, size: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"There are {size:,} {unit}, and the limit is {limit:,}. Use fewer.")
