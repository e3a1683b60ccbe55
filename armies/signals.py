from django.dispatch import Signal

held_units_changed = Signal()
"""Tells whatever holds an army that a unit came, went, was renamed or joined another.

In a game whose options name the Supreme Commander, also when a unit's picks changed.

Sent with ``army`` and its new ``design``, inside the write and under the army's lock.
"""

costs_wanted = Signal()
"""Asks whatever holds an ``army`` what changing it would cost.

The answer is None, or a function from a design to a sentence for each cost.
"""

battle_list_wanted = Signal()
"""Asks whatever holds an ``army`` which part of its ``design`` fights a battle of that ``cap``.

The answer is that part, None for all of it, or a sentence that says why it cannot fight.
"""
