"""Proving that two pieces of code agree. Z3 and pypcode load only when a proof is tried."""
