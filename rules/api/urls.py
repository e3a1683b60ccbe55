from django.urls import path

from rules.api import views

urlpatterns = [
    path("rulesets/<slug:key>/quote/", views.quote, name="quote"),
    path("rulesets/<slug:key>/check/", views.check, name="check"),
]
