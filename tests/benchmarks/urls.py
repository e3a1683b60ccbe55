from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from config.urls import urlpatterns as site
from rules.models import Ruleset


@login_required
def floor(request):
    return HttpResponse(str(Ruleset.objects.count()))


urlpatterns = [path("floor/", floor), *site]
