from rules.admin import rulesets
from rules.admin.rows import books, conditions, datasheets, experience, formats, house_rules, units
