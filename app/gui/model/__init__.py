"""The document, and the threads that work for it. Nothing here is a widget."""
