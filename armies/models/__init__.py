from armies.models.armies import Army, Change, Membership, Role, Unit
from armies.models.collaboration import Comment, Presence, Version
from armies.models.filing import TAG_LENGTH, Archived, Tag
from armies.models.matches import Match, Seat
from armies.models.pictures import Picture
from armies.models.verbs import Verb
