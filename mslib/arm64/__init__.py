"""Facts of the architecture: its registers and its conditions."""
