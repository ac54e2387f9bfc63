"""A crawler's world from the side: the floor with its distance marks, and the goal line."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from app.gui.drawing.camera import Camera
from app.gui.drawing.crawler import crawler_room
from app.gui.drawing.ink import length_in_words, pen, round_length, write_at
from app.gui.theme import Theme, faded
from learning.episodes.episode import Episode

WIDEST_MARKS = 130  # pixels between those with a number
FLAG = 16  # pixels


def goal_line(episode: Episode, at: int) -> float:
    """The x of the goal's edge that faces the start."""
    task = episode.task
    return float(task.x[at] - math.copysign(task.half_x[at], task.x[at]))


def paint_runway(painter: QPainter, camera: Camera, theme: Theme, episode: Episode, at: int) -> None:
    level, density = round(camera.to_pixels(0, 0).y()), painter.device().devicePixelRatio()
    painter.fillRect(0, 0, camera.width, camera.height, QColor(theme.floor))
    painter.fillRect(QRectF(0, level, camera.width, max(camera.height - level, 0)), faded(theme.solid, 0.45))
    painter.fillRect(QRectF(0, level, camera.width, 2), QColor(theme.muted))

    step, seen = round_length(WIDEST_MARKS / camera.scale) / 5, camera.seen
    painter.setPen(pen(theme.muted, density))
    for mark in range(math.floor(seen.left() / step) - 2, math.ceil(seen.right() / step) + 2):
        x = camera.to_pixels(mark * step, 0).x()
        painter.drawLine(QLineF(x, level, x, level + (6 if mark % 5 else 11)))
        if mark % 5 == 0:
            write_at(painter, QPointF(x, level + 21), length_in_words(mark * step))

    top = camera.to_pixels(goal_line(episode, at), crawler_room(episode.robot, at).height())
    painter.setPen(pen(theme.good, 1.5 * density, Qt.PenStyle.DashLine))
    painter.drawLine(top, QPointF(top.x(), level))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.good))
    painter.drawPolygon([top, top + QPointF(FLAG, FLAG / 3), top + QPointF(0, FLAG / 1.5)])
