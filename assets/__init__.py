"""The files that come with Skidpad."""

from importlib.resources import files

ASSETS = files(__name__)
