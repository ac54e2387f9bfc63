"""The ways of teaching a controller: one file for each method."""
