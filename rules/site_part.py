"""The games' part in what concerns the whole site."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db import connection

from config.accounts.models import User
from config.site_parts import File, SitePart
from rules.drafts.draft import Draft
from rules.models import Ruleset
from rules.packs import write_pack
from rules.packs.shipped import install_shipped


class RulesPart(SitePart):
    def files_of(self, user: User) -> Iterator[File]:
        for draft in Draft.all_of(user.organized_rulesets.all()):
            live = draft.ruleset.live
            source = draft.pack or (live and live.rules.pack)
            if source:
                yield f"games/{draft.ruleset.key}.yaml", [write_pack(source)]

    def forget(self, user: User) -> None:
        user.organized_rulesets.clear()
        user.joined_rulesets.clear()

    def is_unused(self) -> bool:
        tables = connection.introspection.table_names()
        return Ruleset._meta.db_table not in tables or not Ruleset.objects.exists()

    def check_is_as_installed(self) -> None:
        if any(draft.has_changes for draft in Draft.all_of(Ruleset.objects.all())):
            raise ValidationError(
                "This database already holds data (an edited game). Nothing was changed."
            )

    def set_up(self) -> list[str]:
        return install_shipped()

    def warm_up(self) -> None:
        for ruleset in Ruleset.objects.playable().exclude(shipped=None):
            _ = ruleset.live and ruleset.live.rules
