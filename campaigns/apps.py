from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from armies.signals import costs_wanted, held_units_changed
        from campaigns.experience.change_costs import costs_of_changing
        from campaigns.writes.assignments import follow_army

        held_units_changed.connect(follow_army)
        costs_wanted.connect(costs_of_changing)
