"""One module a topic of `mslib bench`: its docstring is the title, and `measure()` yields rows."""

import pkgutil
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement, beside what it is compared with. `met` is None where there is no target."""

    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None


def topics() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]
