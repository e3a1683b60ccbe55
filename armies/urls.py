from django.urls import include, path

from armies.matches import views as matches
from armies.views import (
    advice,
    comments,
    editions,
    exports,
    filing,
    history,
    lifecycle,
    pictures,
    reading,
    sharing,
)
from armies.views.army import army
from armies.views.home import army_list, home

of_an_army = [
    path("", army, name="army"),
    path("units/<int:unit_pk>/", army, name="unit"),
    path("units/<int:unit_pk>/copy/", reading.copy_unit, name="unit-copy"),
    path("copy/", lifecycle.copy_army, name="army-copy"),
    path("delete/", lifecycle.delete_army, name="army-delete"),
    path("restore/", lifecycle.restore_army, name="army-restore"),
    path("update/", editions.update_army, name="army-update"),
    path("rules/", editions.other_rules, name="army-other-rules"),
    path("advice/", advice.advice, name="army-advice"),
    path("advice/undo/", advice.undo, name="army-advice-undo"),
    path("share/", sharing.SharePage.as_view(), name="army-share"),
    path("share/member/", sharing.SetMember.as_view(), name="army-member"),
    path("share/link/", sharing.SwitchLink.as_view(), name="army-link"),
    path("share/public/", sharing.SwitchPublic.as_view(), name="army-public"),
    path("share/give/", sharing.GiveAway.as_view(), name="army-give"),
    path("share/leave/", sharing.Leave.as_view(), name="army-leave"),
    path("pictures/", pictures.PicturesPage.as_view(), name="army-pictures"),
    path("pictures/<uuid:picture_id>/", pictures.picture, name="army-picture"),
    path("color/", pictures.SetColor.as_view(), name="army-color"),
    path("picture/", pictures.UploadPicture.as_view(), name="army-picture-upload"),
    path("picture/remove/", pictures.RemovePicture.as_view(), name="army-picture-remove"),
    path("tags/", filing.FilingPage.as_view(), name="army-tags"),
    path("tags/add/", filing.AddTags.as_view(), name="army-tags-add"),
    path("tags/remove/", filing.RemoveTag.as_view(), name="army-tag-remove"),
    path("archive/", filing.SwitchArchived.as_view(), name="army-archive"),
    path("history/", history.HistoryPage.as_view(), name="army-history"),
    path("history/name/", history.NameVersion.as_view(), name="army-name-version"),
    path("history/undo/", history.Undo.as_view(), name="army-undo"),
    path("history/restore/", history.Restore.as_view(), name="army-restore-version"),
    path("compare/", history.compare, name="army-compare"),
    path("comments/", comments.comments, name="army-comments"),
    path("view/", reading.view, name="army-view"),
    path("fork/", reading.fork, name="army-fork"),
    path("export/", exports.export_page, name="army-export"),
    path("export.<slug:extension>", exports.export_file, name="army-file"),
    path("print/", exports.print_page, name="army-print"),
    path("table/", exports.table_view, name="army-table"),
]
of_a_seat = [
    path("prepare/", matches.prepare, name="match-prepare"),
    path("seal/", matches.seal, name="match-seal"),
    path("unseal/", matches.unseal, name="match-unseal"),
    path("withdraw/", matches.withdraw, name="match-withdraw"),
    path("color/", matches.choose_color, name="match-color"),
    path("objective/", matches.pick_objective, name="match-objective"),
]

urlpatterns = [
    path("", home, name="home"),
    path("armies/<uuid:army_id>/", include(of_an_army)),
    path("armies/", army_list, name="armies"),
    path("armies/new/<slug:key>/", lifecycle.new_army, name="army-new"),
    path("armies/join/<slug:link>/", sharing.join, name="army-join"),
    path("armies/import/", exports.import_army, name="army-import"),
    path("armies/impact/<int:ruleset_id>/", editions.impact, name="impact"),
    path("pictures/", pictures.own_pictures, name="own-pictures"),
    path("pictures/<uuid:picture_id>/", pictures.own_picture, name="own-picture"),
    path("pictures/<uuid:picture_id>/erase/", pictures.erase_picture, name="own-picture-erase"),
    path("gallery/", reading.gallery, name="gallery"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/new/<slug:key>/<int:number>/", matches.new_match, name="match-new"),
    path("matches/<uuid:match_id>/", matches.match, name="match"),
    path("matches/<uuid:match_id>/join/", matches.join, name="match-join"),
    path("matches/<uuid:match_id>/poll/", matches.poll, name="match-poll"),
    path(
        "matches/<uuid:match_id>/pictures/<uuid:picture_id>/", matches.picture, name="match-picture"
    ),
    path("matches/<uuid:match_id>/seats/<int:number>/", include(of_a_seat)),
]
