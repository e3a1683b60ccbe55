from django.urls import path

from campaigns.api import battles, between_games, campaigns, forces, rounds

urlpatterns = [
    path("campaigns/", campaigns.CampaignList.as_view(), name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", campaigns.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/forces/", forces.ForceList.as_view(), name="forces"),
    path("campaigns/<uuid:campaign_id>/battles/", battles.BattleList.as_view(), name="battles"),
    path(
        "campaigns/<uuid:campaign_id>/battles/<int:battle_id>/",
        battles.BattleDetail.as_view(),
        name="battle",
    ),
    path("campaigns/<uuid:campaign_id>/rounds/", rounds.RoundList.as_view(), name="rounds"),
    path("forces/<int:force_id>/", between_games.force, name="force"),
    path("forces/<int:force_id>/pending/<slug:pending_id>/", between_games.pending, name="pending"),
    path("forces/<int:force_id>/steps/", between_games.steps, name="steps"),
    path("forces/<int:force_id>/purchases/", between_games.purchases, name="purchases"),
    path("forces/<int:force_id>/sales/", between_games.sales, name="sales"),
    path("formations/<int:formation_id>/", forces.formation, name="formation"),
    path("formations/<int:formation_id>/reorganization/", forces.reorganize, name="reorganization"),
]
