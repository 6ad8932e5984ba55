"""Insights worth starting from, as a player would ask for them: (question, metric, dimension)."""

from django.utils.translation import gettext_lazy as _

QUESTIONS = (
    (_("Do I win more as Red?"), "win_rate", "colour"),
    (_("Am I getting better?"), "score", "year"),
    (_("How much does my marshal matter?"), "win_rate", "marshal"),
    (_("Do I keep enough miners?"), "win_rate", "miners"),
    (_("Who gives me the most trouble?"), "score", "opponent"),
    (_("Does the first capture matter?"), "win_rate", "first_capture"),
    (_("Do I keep my leads?"), "leads_kept", "opponent"),
    (_("Against whom do I throw a lead away?"), "leads_thrown_away", "opponent"),
    (_("Can I win from behind?"), "comebacks", "opponent"),
    (_("What was my greatest comeback?"), "greatest_comeback", "opponent"),
    (_("Do long games suit me?"), "win_rate", "length"),
    (_("How do I win, and how do I lose?"), "endings", "result"),
    (_("Do I trade well against stronger players?"), "exchange", "strength"),
)
