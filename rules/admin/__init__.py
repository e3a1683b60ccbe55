from rules.admin import conditions, formats, rulesets, units

__all__ = ["conditions", "formats", "rulesets", "units"]
