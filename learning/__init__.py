"""Scenarios, controllers, episodes and trainers: all that the window and the commands can do."""
