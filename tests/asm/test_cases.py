import tomllib
from pathlib import Path

import pytest

from mslib import AssemblyError, assemble

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_source_is_taken_warned_of_or_refused(case):
    try:
        program = assemble(case["source"])
    except AssemblyError as error:
        assert case["expect"] in ("refuse", "either"), error
        assert error.line == case.get("line", error.line)
        assert any(word in str(error) for word in case.get("says", [""]))
        return
    assert case["expect"] != "refuse"
    assert program.code.hex() == case.get("code", program.code.hex())
    if case["expect"] == "warn":
        assert case["line"] in [warning.line for warning in program.warnings]
