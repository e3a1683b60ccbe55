from django.urls import path

from campaigns.api import views

urlpatterns = [
    path("campaigns/", views.create_campaign, name="campaigns"),
    path("campaigns/<uuid:campaign_id>/forces/", views.enlist, name="forces"),
    path("campaigns/<uuid:campaign_id>/battles/", views.log_battle, name="battles"),
    path("campaigns/<uuid:campaign_id>/battles/<int:battle_id>/", views.battle, name="battle"),
    path("formations/<int:formation_id>/", views.formation, name="formation"),
    path("formations/<int:formation_id>/reorganization/", views.reorganize, name="reorganization"),
]
