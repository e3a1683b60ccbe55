from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from armies.signals import held_units_changed
        from campaigns.edits.postings import follow_army

        held_units_changed.connect(follow_army)
