"""The window. Nothing outside this package imports Qt.

`model` holds the document and the work done for it, `panels` the widgets that show it, and `drawing` the world's looks.
"""
