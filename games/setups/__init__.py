"""Set-ups as users keep them: with a game, and in their library."""
