from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from armies.signals import battle_list_wanted, costs_wanted, held_units_changed
        from campaigns.experience.change_costs import costs_of_changing
        from campaigns.forces.battle_lists import battle_list_of_army
        from campaigns.writes.assignments import follow_army

        held_units_changed.connect(follow_army)
        costs_wanted.connect(costs_of_changing)
        battle_list_wanted.connect(battle_list_of_army)
