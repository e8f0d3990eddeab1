"""`%ref`: the instruction reference."""

from typing import Any

from IPython.core.magic import no_var_expand

from mslib.machine.reference import TOPICS, look_up
from mslib.views import Picture, stacked, stepper
from mslib.views.cheat_sheet import cheat_sheet
from mslib.views.reference import entry_picture, index_picture, topic_picture


def register(shell: Any) -> None:
    def ref(line: str) -> Picture:
        """Look an instruction up.

        %ref               list them all
        %ref ldrb          explain one, and step through its example
        %ref ldrb --edit   also put the example in a new cell
        %ref memory        explain a whole topic
        %ref sheet         show the cheat sheet
        """
        wanted = line.replace("--edit", "").strip().lower()
        if not wanted:
            return index_picture()
        if wanted == "sheet":
            return cheat_sheet()
        if wanted in TOPICS:
            return topic_picture(wanted)
        entry = look_up(wanted)
        if not entry.example:
            return entry_picture(entry)
        if "--edit" in line:
            shell.set_next_input(entry.cell)
        return stacked(entry_picture(entry), stepper(entry.run(), reference={}))

    shell.register_magic_function(no_var_expand(ref), "line")
