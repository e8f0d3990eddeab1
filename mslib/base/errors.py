"""The class behind every error whose text is meant for the user."""


class MslibError(Exception):
    """Something that the user can mend. Its text names the cause."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows. The cause is not in mslib, so Python's frames would mislead."""
        return str(self).split("\n")
