"""What an owner sees and does on the pages under /site/. Their views are in `views`."""
