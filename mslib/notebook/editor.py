"""A board to click mines on, beside what an annotating routine makes of it."""

import ipywidgets as widgets

from mslib.asm import Program
from mslib.base import plural
from mslib.game import Board, BoardError, Cell, annotate
from mslib.machine import Trace
from mslib.notebook.live import Live, show_in
from mslib.routines.annotators import output_rows, run_annotator
from mslib.views import Picture, draw_board, note, side_by_side, stacked, stepper

MAX_SIDE = 12
"""Each cell is a button, and many more would make the page slow."""


def edit_board(
    board: Board | str = ".*.*./..*../..*../.....", routine: Program | str = "checked"
) -> Live:
    """Rerun `routine` at each click. It is a Program with `annotate`, or a shipped one's name."""
    editor = BoardEditor(Board.parse(board), routine)
    return Live(editor, side_by_side(draw_board(editor.board.rows(), "in"), editor.result()))


class BoardEditor(widgets.VBox):  # type: ignore[misc]
    def __init__(self, board: Board, routine: Program | str) -> None:
        if not (1 <= board.width <= MAX_SIDE and 1 <= board.height <= MAX_SIDE):
            raise BoardError(
                f"The editor takes boards from 1x1 to {MAX_SIDE}x{MAX_SIDE}, and this one is "
                f"{board.width} wide and {board.height} high."
            )
        self.board, self._routine = board, routine
        self.cells = {cell: self._button(cell) for cell in board.cells()}
        self.stepping = widgets.Checkbox(description="Show the stepper", indent=False)
        self.stepping.observe(lambda _: self._show_stepper(), "value")
        self._out, self._stepper = widgets.HTML(), widgets.Output()
        grid = widgets.GridBox(
            list(self.cells.values()),
            layout={"grid_template_columns": f"repeat({board.width}, 34px)", "flex": "none"},
        )
        # As tall as the caption and column numbers of `out`, so that their rows line up.
        caption = widgets.Label("in: click a cell", layout={"height": "35px"})
        left = widgets.VBox([caption, grid], layout={"flex": "none"})
        boards = widgets.HBox([left, self._out], layout={"grid_gap": "24px"})
        super().__init__([boards, self.stepping, self._stepper])
        self._rerun()

    def result(self) -> Picture:
        """What the routine wrote, with each wrong cell ringed."""
        rows, right = output_rows(self.trace), annotate(self.board)
        wrong = {
            (r, c): "red"
            for r, c in self.board.cells()
            if r >= len(rows) or rows[r][c : c + 1] != right[r][c]
        }
        verdict = f"{plural(len(wrong), 'cell')} wrong" if wrong else "every cell right"
        return stacked(
            draw_board(rows, "out", marks=wrong),
            f"{plural(len(self.trace), 'instruction')}, {verdict}.",
            *(note(str(finding), "red") for finding in self.trace.findings[:2]),
        )

    def _button(self, cell: Cell) -> widgets.ToggleButton:
        button = widgets.ToggleButton(
            cell in self.board.mines,
            tooltip=f"Mine at row {cell[0]}, column {cell[1]}",
            layout={"width": "32px", "height": "30px", "margin": "1px", "padding": "0"},
        )
        button.observe(lambda _: self._rerun(), "value")
        return button

    def _rerun(self) -> None:
        for button in self.cells.values():
            button.description = "✹" if button.value else "·"
        mines = frozenset(cell for cell, button in self.cells.items() if button.value)
        self.board = Board(self.board.width, self.board.height, mines)
        self.trace: Trace = run_annotator(self._routine, self.board)
        self._out.value = self.result().page
        self._show_stepper()

    def _show_stepper(self) -> None:
        if not self.stepping.value:
            show_in(self._stepper, None)
            return
        start = self.trace.findings[0] if self.trace.findings else 0
        show_in(self._stepper, stepper(self.trace, start, hide="bytes findings"))
