from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Member
from config.accounts.guests import current_user
from config.web.forms import search_words

CAMPAIGNS_PER_PAGE = 30


@never_cache
@require_safe
def campaign_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    members = Member.objects.of(user) if user else Member.objects.none()
    for word in search_words(request):
        in_game = Q(campaign__edition__ruleset__name__icontains=word)
        members = members.filter(Q(campaign__name__icontains=word) | in_game)
    page = Paginator(members, CAMPAIGNS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/list.html", {"page": page})
