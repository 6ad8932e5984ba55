from django.db import models

from players.models import Player, User

MAX_PLAYER_NOTE_LENGTH = 2_000  # as typed; merging two players can make one longer


class PlayerNote(models.Model):
    """What one user wrote about a player. Only they see it, also in a club's log."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notes", db_index=False)
    writer = models.ForeignKey(User, models.CASCADE, related_name="player_notes")
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "writer"], name="one_player_note_a_user")
        ]

    def __str__(self) -> str:
        return f"note on player {self.player_id}"
