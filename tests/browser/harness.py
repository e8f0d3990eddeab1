"""What browser tests need, beside the fixtures in conftest.py."""

from mslib.bench._browser import Lab, chromium, new_notebook, run_all, wait_for_kernel

__all__ = ["Lab", "chromium", "errors", "new_notebook", "run_all", "wait_for_kernel"]


def errors(page):
    """The text of every error that the notebook shows."""
    shown = page.locator(".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr']")
    return shown.all_inner_texts()
