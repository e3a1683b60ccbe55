from django.urls import path

from armies.matches import views as matches
from armies.views import advice, comments, editions, exports, history, lifecycle, reading, sharing
from armies.views.army import army
from armies.views.home import army_list, home

urlpatterns = [
    path("", home, name="home"),
    path("armies/", army_list, name="armies"),
    path("armies/new/<slug:key>/", lifecycle.new_army, name="army-new"),
    path("armies/<uuid:army_id>/", army, name="army"),
    path("armies/<uuid:army_id>/copy/", lifecycle.copy_army, name="army-copy"),
    path("armies/<uuid:army_id>/delete/", lifecycle.delete_army, name="army-delete"),
    path("armies/<uuid:army_id>/restore/", lifecycle.restore_army, name="army-restore"),
    path("armies/<uuid:army_id>/update/", editions.update_army, name="army-update"),
    path("armies/<uuid:army_id>/rules/", editions.other_rules, name="army-other-rules"),
    path("armies/impact/<int:ruleset_id>/", editions.impact, name="impact"),
    path("armies/<uuid:army_id>/units/<int:unit_pk>/", army, name="unit"),
    path("armies/<uuid:army_id>/advice/", advice.advice, name="army-advice"),
    path("armies/<uuid:army_id>/advice/undo/", advice.undo, name="army-advice-undo"),
    path("armies/<uuid:army_id>/share/", sharing.share, name="army-share"),
    path("armies/join/<slug:link>/", sharing.join, name="army-join"),
    path("armies/<uuid:army_id>/history/", history.history, name="army-history"),
    path("armies/<uuid:army_id>/compare/", history.compare, name="army-compare"),
    path("armies/<uuid:army_id>/comments/", comments.comments, name="army-comments"),
    path("armies/<uuid:army_id>/view/", reading.view, name="army-view"),
    path("armies/<uuid:army_id>/fork/", reading.fork, name="army-fork"),
    path("armies/<uuid:army_id>/units/<int:unit_pk>/copy/", reading.copy_unit, name="unit-copy"),
    path("armies/<uuid:army_id>/export/", exports.export_page, name="army-export"),
    path("armies/<uuid:army_id>/export.<slug:extension>", exports.export_file, name="army-file"),
    path("armies/<uuid:army_id>/print/", exports.print_page, name="army-print"),
    path("armies/<uuid:army_id>/table/", exports.table_view, name="army-table"),
    path("armies/import/", exports.import_army, name="army-import"),
    path("gallery/", reading.gallery, name="gallery"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/new/<slug:key>/<int:number>/", matches.new_match, name="match-new"),
    path("matches/<uuid:match_id>/", matches.match, name="match"),
    path("matches/<uuid:match_id>/join/", matches.join, name="match-join"),
    path("matches/<uuid:match_id>/poll/", matches.poll, name="match-poll"),
    path("matches/<uuid:match_id>/seats/<int:number>/", matches.move, name="match-move"),
]
