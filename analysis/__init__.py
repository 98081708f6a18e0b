"""Estimates from the logs of a run."""

from analysis.estimates import Estimate
from analysis.results import tables
from analysis.summary import summarize

__all__ = ["Estimate", "summarize", "tables"]
