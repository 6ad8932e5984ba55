"""What the chance of winning says about how a game went."""

# A win after a chance this low is a comeback, and a chance this high is a lead.
FAR_BEHIND = 0.25
FAR_AHEAD = 0.75
