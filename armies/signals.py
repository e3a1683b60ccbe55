from django.dispatch import Signal

held_units_changed = Signal()
"""For whatever holds an army: a unit came, went, was renamed or joined another.

Sent with ``army`` and its new ``design``, inside the write and under the army's lock.
"""
