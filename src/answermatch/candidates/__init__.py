"""Pools of candidates: sample, diagnose, construct, select, and account for what is lost on the way."""

from answermatch.candidates.api import calibrate, construct, decompose, gather, sample, select
from answermatch.candidates.asking import Decoding
from answermatch.candidates.construction import Constructor
from answermatch.candidates.pool import Candidate, Pick, Pool, PoolError
from answermatch.candidates.reading import read_pool
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.selectors import Selector, selector

__all__ = [
    "Candidate",
    "Constructor",
    "Decoding",
    "Pick",
    "Pool",
    "PoolError",
    "Rulebook",
    "Selector",
    "calibrate",
    "construct",
    "decompose",
    "gather",
    "read_pool",
    "sample",
    "select",
    "selector",
]
