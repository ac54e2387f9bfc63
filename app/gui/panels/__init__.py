"""The parts of the window. Each talks to the document, and never to another panel."""
