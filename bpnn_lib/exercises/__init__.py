"""check(name, answer) marks an exercise. Each module here lists some in its EXERCISES."""

import pkgutil
from importlib import import_module

from .marking import Exercise, Verdict


def all_exercises() -> dict[str, Exercise]:
    modules = (
        import_module(f".{found.name}", __name__) for found in pkgutil.iter_modules(__path__)
    )
    return {name: e for module in modules for name, e in getattr(module, "EXERCISES", {}).items()}


def check(name: str, answer: object) -> Verdict:
    """Try a function, or a SymPy expression, on several inputs."""
    exercises = all_exercises()
    if name not in exercises:
        raise ValueError(f"There is no exercise {name!r}. Choose from: {', '.join(exercises)}.")
    return exercises[name].mark(answer)
