"""A club's events: who takes part, who meets whom, and the table."""
