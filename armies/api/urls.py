from django.urls import path

from armies.api import armies, parts

urlpatterns = [
    path("armies/", armies.armies, name="armies"),
    path("armies/<uuid:army_id>/", armies.army, name="army"),
    path("armies/<uuid:army_id>/units/", parts.units, name="units"),
    path("armies/<uuid:army_id>/units/<path:unit_id>/", parts.unit, name="unit"),
    path("armies/<uuid:army_id>/members/", parts.members, name="members"),
    path("armies/<uuid:army_id>/members/<str:username>/", parts.member, name="member"),
    path("armies/<uuid:army_id>/history/", parts.history, name="history"),
]
