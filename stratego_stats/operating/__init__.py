"""What the person who runs the server needs: starting, tidying, backups and the admin."""
