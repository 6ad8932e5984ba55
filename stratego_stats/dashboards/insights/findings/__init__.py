"""What is unusual about a player, and too marked to be luck."""
