"""Proving that two pieces of code agree. Z3 and pypcode load only when a proof is tried."""

from mslib.analysis.proofs.assumptions import ProofError
from mslib.analysis.proofs.proof import Proof, prove

__all__ = ["Proof", "ProofError", "prove"]
