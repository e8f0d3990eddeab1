import pytest

from mslib.asm import CompileError, assemble, compile_c
from tests.support import gnu

# Left alone, clang would call strlen, memset and memcpy for these.
SOURCE = """\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct counts { uint8_t of[512]; };
static const char *const wanted = "*//";

uint64_t count(const char *text) {
    struct counts counts = {0};
    size_t length = 0;
    while (text[length]) length++;
    for (size_t i = 0; i < length; i++) counts.of[(uint8_t)text[i]]++;
    struct counts copy = counts;
    return 100 * copy.of[(uint8_t)wanted[0]] + copy.of[(uint8_t)wanted[2]];
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2", "-O3"])
def test_the_output_is_clean_and_computes_the_answer(level):
    assembly = compile_c(SOURCE, level)
    assert assemble(assembly).warnings == ()
    assert not any(noise in assembly for noise in (".cfi", ".file", ".loc", "strlen", "\t"))
    assert gnu.call(assembly, "count", b"*./**\0").x0 == 301


def test_flags_reach_the_compiler():
    source = "long f(long a, long b) { return a * b + (a ^ b) * (a | b) + (a & b); }"
    assert "x9" in compile_c(source)
    assert "x9" not in compile_c(source, flags=["-ffixed-x9"])


@pytest.mark.parametrize(
    ("source", "says"),
    [("int f(void) {\nreturn y; }", "'y'"), ("\n#include <conio.h>", "not found")],
)
def test_an_error_has_its_line(source, says):
    with pytest.raises(CompileError, match=says) as caught:
        compile_c(source)
    assert caught.value.line == 2


@pytest.mark.parametrize("options", [{"optimise": "O2"}, {"flags": ["-fnonsense"]}])
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match="O2|nonsense"):
        compile_c("int x;", **options)
