"""Sending a link by email, without becoming a relay for spam."""
