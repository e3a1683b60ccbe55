from django.urls import path

from armies.api import armies, parts

urlpatterns = [
    path("armies/", armies.ArmyList.as_view(), name="armies"),
    path("armies/<uuid:army_id>/", armies.ArmyDetail.as_view(), name="army"),
    path("armies/<uuid:army_id>/units/", parts.UnitList.as_view(), name="units"),
    path("armies/<uuid:army_id>/units/<path:unit_id>/", parts.UnitDetail.as_view(), name="unit"),
    path("armies/<uuid:army_id>/members/", parts.MemberList.as_view(), name="members"),
    path(
        "armies/<uuid:army_id>/members/<str:username>/", parts.MemberDetail.as_view(), name="member"
    ),
    path("armies/<uuid:army_id>/history/", parts.ChangeList.as_view(), name="history"),
]
