"""Compile the rules of campaign experience."""

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.types.edition import Experience, Kind


def compile_experience(resolver: Resolver) -> Experience | None:
    source = resolver.pack
    rows = live(source.experience)
    if not rows:
        return None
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
    kinds = {row.key: _compile_kind(resolver, row) for row in live(source.formation_kinds)}
    defaults = [kind for kind in kinds.values() if kind.row.is_default]

    row = rows[-1]
    switches_on = frozenset(switch.key for switch in live(source.switches) if switch.on)
    with resolver.at("experience", row):
        resolver.known("switches", *(key for name, key in row if name.endswith("_switch")))
        if len(rows) > 1:
            resolver.report("A ruleset has one set of experience rules. Retire the other.")
        if {row.net_change_switch, row.total_change_switch} <= switches_on:
            resolver.report("Its switches for net change and for added plus removed are both on.")
        if len(defaults) != 1:
            resolver.report("Exactly one kind of formation must be the default.")
            return None
    return Experience(row, kinds, defaults[0], tuple(tiers), switches_on)


def _compile_kind(resolver: Resolver, row: pack.FormationKind) -> Kind:
    levels = sorted(live(row.levels), key=lambda level: level.min_xp)
    starts = [level.min_xp for level in levels]
    with resolver.at("formation_kinds", row):
        resolver.known("unit_types", *row.unit_types)
        options = resolver.choice(row.options)
        if starts[:1] != [0] or len(set(starts)) < len(starts):
            resolver.report(
                "Its first level must start at 0, and each other at a number of its own."
            )
    awards = {a.key: a for a in live(resolver.pack.awards) if not a.kinds or row.key in a.kinds}
    return Kind(row.key, row, options.keys if options else frozenset(), tuple(levels), awards)
