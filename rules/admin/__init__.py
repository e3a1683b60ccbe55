from rules.admin import books, conditions, experience, formats, rulesets, units

__all__ = ["books", "conditions", "experience", "formats", "rulesets", "units"]
