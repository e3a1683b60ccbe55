from django.urls import path

from rules import views
from rules.unit_editor.entries import entry_design

urlpatterns = [
    path("", views.rulebooks, name="rulebooks"),
    path("<slug:key>/", views.rulebook, name="rulebook"),
    path("<slug:key>/editions/<int:number>/", views.rulebook, name="rulebook-edition"),
    path("<slug:key>/invitation/<slug:link>/", views.invitation, name="ruleset-invitation"),
    path("entries/<int:entry_id>/design/", entry_design, name="entry-design"),
]
