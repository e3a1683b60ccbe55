from django.urls import path

from campaigns.api import reading, rounds, views

urlpatterns = [
    path("campaigns/", views.all_campaigns, name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", reading.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/forces/", views.all_forces, name="forces"),
    path("campaigns/<uuid:campaign_id>/battles/", views.all_battles, name="battles"),
    path("campaigns/<uuid:campaign_id>/battles/<int:battle_id>/", views.battle, name="battle"),
    path("campaigns/<uuid:campaign_id>/rounds/", rounds.all_rounds, name="rounds"),
    path("formations/<int:formation_id>/", views.formation, name="formation"),
    path("formations/<int:formation_id>/reorganization/", views.reorganize, name="reorganization"),
]
