from django.urls import path

from campaigns.lists import views as pasted_lists
from campaigns.views import battles, campaign, enlisting, forces, formations, lists, public, rounds

ONE = "campaigns/<uuid:campaign_id>/"

urlpatterns = [
    path("campaigns/", lists.campaign_list, name="campaigns"),
    path("campaigns/new/<slug:key>/", campaign.new_campaign, name="campaign-new"),
    path("campaigns/join/<slug:invitation>/", campaign.join, name="campaign-join"),
    path("campaigns/claim/<slug:claim>/", campaign.claim, name="force-claim"),
    path("campaigns/watch/<slug:link>/", public.public, name="campaign-public"),
    path(ONE, campaign.campaign, name="campaign"),
    path(ONE + "ledger.xlsx", campaign.ledger_workbook, name="campaign-ledger-workbook"),
    path(ONE + "ledger.csv", campaign.ledger, name="campaign-ledger"),
    path(ONE + "leave/", campaign.leave, name="campaign-leave"),
    path(ONE + "manage/", campaign.manage, name="campaign-manage"),
    path(ONE + "editions/<int:number>/", campaign.edition, name="campaign-edition"),
    path(ONE + "enlist/", enlisting.enlist, name="campaign-enlist"),
    path(ONE + "rounds/new/", rounds.new_round, name="round-new"),
    path(ONE + "rounds/<int:number>/", rounds.round, name="round"),
    path(ONE + "battles/new/", battles.tell, name="battle-new"),
    path(ONE + "battles/<int:battle_id>/", battles.battle, name="battle"),
    path(ONE + "battles/<int:battle_id>/edit/", battles.tell, name="battle-edit"),
    path(ONE + "events/<int:event_id>/void/", battles.void, name="event-void"),
    path("forces/<int:force_id>/", forces.force, name="force"),
    path("forces/<int:force_id>/list/", pasted_lists.update, name="force-list"),
    path("forces/<int:force_id>/print/", forces.print_force, name="force-print"),
    path("formations/<int:formation_id>/", formations.formation, name="formation"),
    path(
        "formations/<int:formation_id>/reorganization/",
        formations.reorganization,
        name="reorganization",
    ),
    path("armies/<uuid:army_id>/stakes/", forces.stakes, name="army-stakes"),
]
