"""The one schema of a ruleset, shared by packs, drafts and editions.

Rows refer to each other by key. A *selector* is a list of references to options,
each ``table.row``, ``table:KEY`` (all its rows) or ``tag:KEY`` (all that carry it). A counting
rule's may also hold ``entry:FACTION.KEY``, ``category:KEY``, ``datasheet:KEY`` and ``number:KEY``.
"""

from rules.engine.schema.pack.armies import *  # noqa: F403
from rules.engine.schema.pack.campaigns import *  # noqa: F403
from rules.engine.schema.pack.fields import *  # noqa: F403
from rules.engine.schema.pack.published import *  # noqa: F403
from rules.engine.schema.pack.ruleset import *  # noqa: F403
from rules.engine.schema.pack.units import *  # noqa: F403
