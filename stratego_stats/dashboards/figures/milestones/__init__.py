"""Milestones, worked out from one player's games and never stored.

`catalogue` declares them, `rules` has the ways to earn one, and `feats` what one game can show.
"""
