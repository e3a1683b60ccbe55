"""The rules engine: frozen dataclasses in, frozen dataclasses out, and no Django."""

from rules.engine.careers import replay
from rules.engine.checking import check
from rules.engine.compiler import CompileError, Flaw, compile_pack
from rules.engine.designs import Army, Pick, Unit
from rules.engine.edition import Edition
from rules.engine.offers import offers
from rules.engine.pack import Pack
from rules.engine.profiles import profile
from rules.engine.quoting import quote
from rules.engine.results import Problem, Quote, Report

__all__ = [
    "Army",
    "CompileError",
    "Edition",
    "Flaw",
    "Pack",
    "Pick",
    "Problem",
    "Quote",
    "Report",
    "Unit",
    "check",
    "compile_pack",
    "offers",
    "profile",
    "quote",
    "replay",
]
