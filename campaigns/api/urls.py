from django.urls import path

from campaigns.api import battles, campaigns, forces, rounds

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
    path("formations/<int:formation_id>/", forces.formation, name="formation"),
    path("formations/<int:formation_id>/reorganization/", forces.reorganize, name="reorganization"),
]
