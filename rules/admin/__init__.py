from rules.admin import books, conditions, datasheets, experience, formats, rulesets, units

__all__ = ["books", "conditions", "datasheets", "experience", "formats", "rulesets", "units"]
