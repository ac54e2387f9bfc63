"""Paints the world, for the window and for pictures alike. An episode comes with the index of the moment to show."""
