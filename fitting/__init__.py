"""Scripts that work out, from real games, the weights and tables that the site ships."""
