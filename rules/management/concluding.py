"""How the commands that load a game end."""

from rules.drafts.draft import Draft
from rules.drafts.publishing import publish
from rules.models import Ruleset, Visibility


def conclude(ruleset: Ruleset, *, public: bool, at_once: bool) -> list[str]:
    """List and publish a game if that was asked for, and return the news."""
    key = ruleset.key
    if public:
        ruleset.visibility = Visibility.PUBLIC
        ruleset.save(update_fields=["visibility"])
    if not Draft.of(ruleset).has_changes:
        news = [f"{ruleset} now reads as its latest edition, so there is nothing to publish."]
    elif at_once:
        news = [f"Published {publish(actor=None, ruleset=ruleset)}, under the key {key}."]
    else:
        news = [f"Loaded {ruleset} as a draft, under the key {key}. Publish it in the admin."]
    if ruleset.visibility == Visibility.PRIVATE:
        news.append("It is private. To list it for everyone, add --public.")
    return news
