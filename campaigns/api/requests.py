"""What the headers of a campaign's write say."""

from uuid import UUID

from rest_framework.request import Request

from armies.api.requests import write_id_of
from campaigns.writes.path import WriteRequest
from config.api.views import actor_of


def write_of(request: Request, campaign_id: UUID) -> WriteRequest:
    return WriteRequest(actor_of(request), campaign_id, write_id_of(request))
