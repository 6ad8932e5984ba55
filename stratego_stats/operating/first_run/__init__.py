"""A site without accounts: the link that makes its owner, and restoring a backup from that link."""
