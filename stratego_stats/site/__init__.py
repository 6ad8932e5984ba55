"""The frame around the apps, and the pages that show several of them."""
