"""Games travel between logs as calendar invitations do: each log keeps a copy of its own."""

from stratego_stats.friends.models.answers import Answer, Effect
from stratego_stats.friends.models.channels import Alias, Channel, Parcel
from stratego_stats.friends.models.invitations import (
    INVITATION_TIME,
    Invitation,
    InvitationQuerySet,
)
from stratego_stats.friends.models.offers import Offer, OfferQuerySet
from stratego_stats.friends.models.questions import Removal, Twins, TwinsQuerySet

__all__ = [
    "INVITATION_TIME",
    "Alias",
    "Answer",
    "Channel",
    "Effect",
    "Invitation",
    "InvitationQuerySet",
    "Offer",
    "OfferQuerySet",
    "Parcel",
    "Removal",
    "Twins",
    "TwinsQuerySet",
]
