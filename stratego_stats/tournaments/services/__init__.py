"""Every write to an event. The views check who may; these check what can be."""
