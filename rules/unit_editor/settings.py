"""The fields for an army's settings: what each shows, and what setting it does."""

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice
from config.web.live_forms import Input, LiveForm
from rules.engine import Edition, Faction, editing, settings_in_force, show_signed
from rules.unit_editor.fields import tick_in_words

Settings = tuple[str, ...]


def setting_values(rules: Edition, settings: Settings) -> dict[str, str]:
    held = {option.key for option, _ in settings_in_force(rules, settings)}
    values = {}
    for table in rules.army_tables:
        if table.single:
            values[f"setting:{table.key}"] = next(iter(sorted(held & table.keys)), "")
        else:
            values |= {f"setting:{key}": "1" if key in held else "" for key in table.keys}
    return values


def describe_setting(rules: Edition, settings: Settings, name: str) -> Wording:
    key = name.removeprefix("setting:")
    value = setting_values(rules, settings)[name]
    if key in rules.tables:
        return Wording(rules.tables[key].row.name, rules.title(value) if value else "None")
    return Wording(rules.title(key), tick_in_words(value))


def edit_settings(rules: Edition, settings: Settings, name: str, raw: str) -> Settings:
    match name.split(":"):
        case ["take"] if rules.is_setting(raw):
            return editing.take_setting(rules, settings, rules.options[raw])
        case ["drop"]:
            return tuple(key for key in settings if key != raw)
        case ["setting", key] if rules.is_setting(key):
            return edit_settings(rules, settings, "take" if raw else "drop", key)
        case ["setting", key] if key in rules.tables and rules.tables[key].for_army:
            keys = rules.tables[key].keys
            if raw:
                return edit_settings(rules, settings, "take", read_choice(raw, keys))
            return tuple(key for key in settings if key not in keys)
    raise ValidationError("This army has no such field. Reload the page.")


def setting_inputs(
    rules: Edition, faction: Faction | None, form: LiveForm
) -> list[tuple[str, Input]]:
    """List the settings' inputs, each with its table's key, to which its problems link."""
    inputs = []
    for table in rules.army_tables:
        labels = {}
        for option in table.options:
            price = option.row.price if not table.row.unit_types and not option.formula else 0
            labels[option.key] = option.row.name + (f" ({show_signed(price)})" if price else "")
            if faction and option.key in faction.forbidden:
                labels[option.key] += " – not for this faction"
        if table.single:
            choices = (*([] if table.required else [("", "None")]), *labels.items())
            field = form.input(
                f"setting:{table.key}",
                table.row.name,
                "select",
                choices=choices,
                help=table.row.description,
            )
            inputs.append((table.key, field))
            continue
        for option in table.options:
            field = form.input(
                f"setting:{option.key}",
                labels[option.key],
                "checkbox",
                help=option.row.description,
            )
            inputs.append((table.key, field))
    return inputs
