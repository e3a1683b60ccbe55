from django.urls import path

from rules.api import advice, rulesets, views

urlpatterns = [
    path("rulesets/", rulesets.RulesetList.as_view(), name="rulesets"),
    path("rulesets/<slug:key>/", rulesets.ruleset, name="ruleset"),
    path("rulesets/<slug:key>/editions/", rulesets.EditionList.as_view(), name="editions"),
    path("rulesets/<slug:key>/editions/<int:number>/", rulesets.edition, name="edition"),
    path("rulesets/<slug:key>/quote/", views.quote, name="quote"),
    path("rulesets/<slug:key>/check/", views.check, name="check"),
    path("rulesets/<slug:key>/advise/", advice.advise, name="advise"),
]
