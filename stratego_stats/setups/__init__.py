"""The pages of a user's library of set-ups."""
