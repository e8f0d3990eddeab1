"""What the library imports is what it declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support import CHECKOUT


def names(requirements):
    return {re.split(r"[^\w-]", each)[0].lower().replace("_", "-") for each in requirements}


def imported():
    for path in (CHECKOUT / "mslib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_import_is_declared_and_every_dependency_used():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    providers = packages_distributions()
    modules = set(imported()) - sys.stdlib_module_names - {"mslib"}
    used = names(name for module in modules for name in providers.get(module, []))
    needed = names(project["dependencies"])
    assert used - needed - names(project["optional-dependencies"]["test"]) == set()
    # These are run as programs, or have no wheel on every platform.
    assert needed - used <= {"jupyterlab", "ziglang", "keystone-engine"}
