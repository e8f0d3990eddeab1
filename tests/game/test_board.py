import pytest
from hypothesis import given
from hypothesis import strategies as st

from mslib.game import Board, BoardError, annotate, annotated_bytes

boards = st.builds(
    lambda w, h, share, seed: Board.random(w, h, int(w * h * share), seed),
    st.integers(0, 7),
    st.integers(1, 7),
    st.floats(0, 1),
    st.integers(0, 999),
)


def test_a_worked_example():
    assert annotate(".*.*./..*../..*../.....", zero=".") == ["1*3*1", "13*31", ".2*2.", ".111."]
    assert annotated_bytes("*..") == b"*1 \n\0"


@pytest.mark.parametrize(
    "text", [".*/..", ".*/../", " *\n  \n", ".*\r\n..", "\n    .*\n    ..\n    ", b" *\n  \n\0"]
)
def test_ways_to_write_one_board(text):
    assert Board.parse(text) == Board(2, 2, {(0, 1)})


def test_no_rows_is_not_no_columns():
    assert (Board.parse(""), Board.parse("\n")) == (Board(0, 0), Board(0, 1))


@given(boards)
def test_a_board_survives_its_bytes_and_its_repr(board):
    assert Board.parse(board.to_bytes()) == eval(repr(board)) == board


@given(boards)
def test_counts_agree_with_distances(board):
    rows = annotate(board, zero="0")
    for row, col in set(board.cells()) - board.mines:
        near = sum(abs(row - r) <= 1 and abs(col - c) <= 1 for r, c in board.mines)
        assert rows[row][col] == str(near)


def test_a_seed_gives_one_board():
    board = Board.random(30, 16, 99, seed=1)
    assert len(board.mines) == 99
    assert board == Board.random(30, 16, 99, seed=1) != Board.random(30, 16, 99, seed=2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Board.parse("../.x"), "Row 1, column 1 holds 'x'"),
        (lambda: Board.parse("../."), "Row 1 is 1 wide"),
        (lambda: Board.parse(5), "not int"),
        (lambda: Board.random(2, 2, 5), "0 to 4 mines"),
        (lambda: Board.random(-2, -2, 1), "cannot be -2 wide"),
        (lambda: Board(3, 1, {(2, 0)}), "row first"),
    ],
)
def test_errors_name_the_cause_and_show_no_traceback(make, message):
    with pytest.raises(BoardError, match=message) as caught:
        make()
    assert caught.value._render_traceback_() == [str(caught.value)]
