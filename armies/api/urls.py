from django.urls import path

from armies.api import armies, parts, pictures, rosters

urlpatterns = [
    path("armies/import/", rosters.import_roster, name="roster-import"),
    path("armies/<uuid:army_id>/addable/", rosters.addable, name="addable"),
    path("armies/<uuid:army_id>/roster/", rosters.export_roster, name="roster"),
    path("armies/", armies.ArmyList.as_view(), name="armies"),
    path("armies/<uuid:army_id>/", armies.ArmyDetail.as_view(), name="army"),
    path("armies/<uuid:army_id>/picture/", pictures.ArmyPicture.as_view(), name="picture"),
    path("armies/<uuid:army_id>/units/", parts.UnitList.as_view(), name="units"),
    path("armies/<uuid:army_id>/units/<path:unit_id>/", parts.UnitDetail.as_view(), name="unit"),
    path("armies/<uuid:army_id>/members/", parts.MemberList.as_view(), name="members"),
    path(
        "armies/<uuid:army_id>/members/<str:username>/", parts.MemberDetail.as_view(), name="member"
    ),
    path("armies/<uuid:army_id>/history/", parts.ChangeList.as_view(), name="history"),
]
