from django.urls import path

from armies.api import views

urlpatterns = [
    path("armies/", views.armies, name="armies"),
    path("armies/<uuid:army_id>/", views.army, name="army"),
    path("armies/<uuid:army_id>/units/", views.units, name="units"),
    path("armies/<uuid:army_id>/units/<path:unit_id>/", views.unit, name="unit"),
    path("armies/<uuid:army_id>/members/<str:username>/", views.member, name="member"),
]
