"""Robots and worlds: what describes them, and the laws that they obey."""
