from django.urls import URLPattern, URLResolver, include, path

from campaigns.events import views as events
from campaigns.lists import views as pasted_lists
from campaigns.maps import views as maps
from campaigns.tracker import entrances
from campaigns.tracker import views as trackers
from campaigns.views import (
    battle_form,
    battles,
    between_games,
    campaign,
    enlisting,
    forces,
    formations,
    lists,
    managing,
    public,
    rounds,
    sections,
)

of_managing = [
    path("", managing.ManagePage.as_view(), name="campaign-manage"),
    path("terms/", managing.ChangeTerms.as_view(), name="campaign-terms"),
    path("plan/", managing.ChangePlan.as_view(), name="campaign-plan"),
    path("scoring/", managing.ChangeScoring.as_view(), name="campaign-scoring"),
    path("host/", managing.ChangeHost.as_view(), name="campaign-host"),
    path("remove/", managing.RemoveMember.as_view(), name="campaign-remove-member"),
    path("public/", managing.SwitchPublicLink.as_view(), name="campaign-public-link"),
    path("invitation/", managing.RenewInvitation.as_view(), name="campaign-invitation"),
    path("close/", managing.Close.as_view(), name="campaign-close"),
]
of_a_round = [
    path("", rounds.RoundPage.as_view(), name="round"),
    path("swap/", rounds.Swap.as_view(), name="round-swap"),
    path("add/", rounds.AddTable.as_view(), name="round-add"),
    path("remove/", rounds.RemoveTable.as_view(), name="round-remove"),
    path("details/", rounds.ChangeDetails.as_view(), name="round-details"),
    path("clock/", rounds.clock, name="round-clock"),
    path("clock/set/", rounds.SetClock.as_view(), name="round-set-clock"),
    path("print/", rounds.print_round, name="round-print"),
    path("publish/", rounds.Publish.as_view(), name="round-publish"),
    path("discard/", rounds.Discard.as_view(), name="round-discard"),
]
of_the_map = [
    path("", maps.MapPage.as_view(), name="campaign-map"),
    path("picture/", maps.MapPicture.as_view(), name="map-picture"),
    path("remove/", maps.RemoveMap.as_view(), name="map-remove"),
    path("pin/", maps.PinTerritory.as_view(), name="map-pin"),
    path("unpin/", maps.UnpinTerritory.as_view(), name="map-unpin"),
]
of_the_players = [
    path("", events.PlayersPage.as_view(), name="event-players"),
    path("add/", events.AddPlayers.as_view(), name="event-add-players"),
    path("publish/", events.PublishLists.as_view(), name="event-publish-lists"),
    path("unlock/", events.UnlockList.as_view(), name="event-unlock-list"),
    path("release/", events.Release.as_view(), name="event-release"),
    path("bring-back/", events.BringBack.as_view(), name="event-bring-back"),
    path("take-back/", events.TakeListBack.as_view(), name="event-take-list-back"),
]
of_a_tracker = [
    path("", trackers.tracker, name="tracker"),
    path("list/", trackers.ShowList.as_view(), name="tracker-show-list"),
    path("part/", trackers.AddPart.as_view(), name="tracker-add-part"),
    path("counter/", trackers.AddCounter.as_view(), name="tracker-add-counter"),
    path("agree/", trackers.Agree.as_view(), name="tracker-agree"),
]
of_a_campaign: list[URLPattern | URLResolver] = [
    path("", sections.front, name="campaign"),
    path("rounds/", sections.rounds, name="campaign-rounds"),
    path("forces/", sections.forces, name="campaign-forces"),
    path("battles/", sections.battles, name="campaign-battles"),
    path("ledger.xlsx", campaign.ledger_workbook, name="campaign-ledger-workbook"),
    path("ledger.csv", campaign.ledger, name="campaign-ledger"),
    path("standings.<slug:extension>", campaign.standings, name="campaign-standings"),
    path("players/", include(of_the_players)),
    path("tables/<int:pairing_id>/track/", entrances.of_pairing, name="pairing-track"),
    path("map/", include(of_the_map)),
    path("leave/", campaign.leave, name="campaign-leave"),
    path("manage/", include(of_managing)),
    path("editions/<int:number>/", managing.edition, name="campaign-edition"),
    path("enlist/", enlisting.enlist, name="campaign-enlist"),
    path("rounds/new/", rounds.new_round, name="round-new"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("battles/new/", battle_form.battle_form, name="battle-new"),
    path("battles/<int:battle_id>/", battles.battle, name="battle"),
    path("battles/<int:battle_id>/edit/", battle_form.battle_form, name="battle-edit"),
    path("battles/<int:battle_id>/agree/", battles.agree, name="battle-agree"),
    path("battles/<int:battle_id>/confirm/", battles.confirm, name="battle-confirm"),
    path("events/<int:event_id>/void/", battles.void, name="event-void"),
]
of_a_force = [
    path("", forces.ForcePage.as_view(), name="force"),
    path("dice/", forces.ThrowStartingDice.as_view(), name="force-dice"),
    path("commander/", forces.MoveCommander.as_view(), name="force-commander"),
    path("regroup/", forces.Regroup.as_view(), name="force-regroup"),
    path("rename/", forces.RenameForce.as_view(), name="force-rename"),
    path("cap/", forces.ChangeCap.as_view(), name="force-cap"),
    path("withdraw/", forces.Withdraw.as_view(), name="force-withdraw"),
    path("answer/", between_games.AnswerQuestion.as_view(), name="force-answer"),
    path("step/", between_games.TakeStep.as_view(), name="force-step"),
    path("purchase/", between_games.ConfirmPurchase.as_view(), name="force-purchase"),
    path("sale/", between_games.Sell.as_view(), name="force-sale"),
    path("gift/", between_games.Give.as_view(), name="force-gift"),
    path("entry/", between_games.EnterByHand.as_view(), name="force-entry"),
    path("fighters/", between_games.ChooseFighters.as_view(), name="force-fighters"),
    path("ledger/", between_games.LedgerPage.as_view(), name="force-ledger"),
    path("ledger/correct/", between_games.CorrectAnswer.as_view(), name="force-correct-answer"),
    path("list/", pasted_lists.update, name="force-list"),
    path("handed-in/", events.force_list, name="force-handed-in"),
    path("print/", forces.print_force, name="force-print"),
]
of_a_formation = [
    path("", formations.FormationPage.as_view(), name="formation"),
    path("rename/", formations.RenameFormation.as_view(), name="formation-rename"),
    path("kind/", formations.ChangeKind.as_view(), name="formation-kind"),
    path("adjust/", formations.Adjust.as_view(), name="formation-adjust"),
    path("disband/", formations.Disband.as_view(), name="formation-disband"),
    path("reorganization/", formations.Reorganize.as_view(), name="reorganization"),
]

urlpatterns = [
    path("campaigns/", lists.campaign_list, name="campaigns"),
    path("campaigns/new/<slug:key>/", campaign.new_campaign, name="campaign-new"),
    path("campaigns/join/<slug:invitation>/", campaign.join, name="campaign-join"),
    path("campaigns/claim/<slug:claim>/", campaign.claim, name="force-claim"),
    path("campaigns/watch/<slug:link>/", public.public, name="campaign-public"),
    path("campaigns/watch/<slug:link>/<int:force_id>/", events.public_list, name="public-list"),
    path("events/new/", events.new_event, name="event-new"),
    path("trackers/<uuid:tracker_id>/", include(of_a_tracker)),
    path("slips/<int:pairing_id>/<slug:secret>/", entrances.slip, name="slip"),
    path("matches/<uuid:match_id>/track/", entrances.of_match, name="match-track"),
    path("armies/<uuid:army_id>/track/", entrances.of_army, name="army-track"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
    path("forces/<int:force_id>/", include(of_a_force)),
    path("formations/<int:formation_id>/", include(of_a_formation)),
    path("armies/<uuid:army_id>/stakes/", forces.stakes, name="army-stakes"),
]
