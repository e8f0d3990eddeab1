"""Marking a class: who handed in what, the marks, the sheet and the feedback pages."""
