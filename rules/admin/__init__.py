from rules.admin import conditions, experience, formats, rulesets, units

__all__ = ["conditions", "experience", "formats", "rulesets", "units"]
