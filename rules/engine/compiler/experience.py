"""Compile the rules of campaign experience."""

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.types.edition import Experience, Kind

_NO_EXPERIENCE = pack.Experience(key="none", name="Awards")
_ONLY_LEVEL = pack.Level(key="serving", name="Serving")
_ONLY_KIND = pack.FormationKind(key="formation", name="Formation", is_default=True)


def compile_experience(resolver: Resolver) -> Experience:
    source = resolver.pack
    rows = live(source.experience)
    if not (rows or source.counters or source.traits or source.steps):
        # Awards and kinds count for nothing then, and older editions never had them checked.
        kind = Kind(_ONLY_KIND.key, _ONLY_KIND, frozenset(), (_ONLY_LEVEL,), {})
        return Experience(_NO_EXPERIENCE, {kind.key: kind}, kind, (), frozenset(), is_used=False)
    for award in live(source.awards):
        with resolver.at("awards", award):
            resolver.known("formation_kinds", *award.kinds)
            if award.automatic and award.max_count > 1:
                resolver.report("An automatic award is given once, so it cannot be counted.")
    tiers = sorted(live(source.tiers), key=lambda tier: tier.over)
    for tier in tiers:
        with resolver.at("tiers", tier):
            if sum(other.over == tier.over for other in tiers) > 1:
                resolver.report("Another tier starts at the same change.")
            if tier.penalty is pack.Penalty.LOSE_SHARE and not tier.share_lost:
                resolver.report("Say what share of experience is lost.")
            needs_die = tier.penalty is not pack.Penalty.LOSE_SHARE
            if needs_die and rows and rows[-1].die_sides is None:
                resolver.report("It needs a die, and the experience rules have none.")
    kinds = {
        row.key: _compile_kind(resolver, row)
        for row in live(source.formation_kinds) or [_ONLY_KIND]
    }
    defaults = [kind for kind in kinds.values() if kind.row.is_default]

    row = rows[-1] if rows else _NO_EXPERIENCE
    switches_on = frozenset(switch.key for switch in live(source.switches) if switch.on)
    with resolver.at("experience", row):
        resolver.known("switches", *(key for name, key in row if name.endswith("_switch")))
        if len(rows) > 1:
            resolver.report("A ruleset has one set of experience rules. Retire the other.")
        if {row.net_change_switch, row.total_change_switch} <= switches_on:
            resolver.report("Its switches for net change and for added plus removed are both on.")
        if rows and len(defaults) != 1:
            resolver.report("Exactly one kind of formation must be the default.")
    default = next(iter(defaults or kinds.values()))
    return Experience(row, kinds, default, tuple(tiers if rows else ()), switches_on, bool(rows))


def _compile_kind(resolver: Resolver, row: pack.FormationKind) -> Kind:
    levels = sorted(live(row.levels), key=lambda level: level.min_xp) or [_ONLY_LEVEL]
    starts = [level.min_xp for level in levels]
    with resolver.at("formation_kinds", row):
        resolver.known("unit_types", *row.unit_types)
        options = resolver.option_set(row.options)
        if starts[:1] != [0] or len(set(starts)) < len(starts):
            resolver.report(
                "Its first level must start at 0, and each other at a number of its own."
            )
    awards = {a.key: a for a in live(resolver.pack.awards) if not a.kinds or row.key in a.kinds}
    return Kind(row.key, row, options.keys if options else frozenset(), tuple(levels), awards)
