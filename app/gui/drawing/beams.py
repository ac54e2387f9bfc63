"""What range sensors see: a line for each ray, and a cone for each ultrasonic sensor."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QRadialGradient, QTransform

from app.gui.drawing.ink import around, pen
from app.gui.drawing.robot import aim_of, placement
from app.gui.theme import Theme, faded
from learning.episodes.episode import Episode
from physics.sensors.ranging import RangerLanes


def paint_beams(painter: QPainter, to_pixels: QTransform, theme: Theme, episode: Episode, at: int) -> None:
    """`to_pixels` starts from the world's axes."""
    if not episode.outcome.periods[at]:  # Nothing has looked yet.
        return
    robot = episode.robot
    painter.save()
    painter.setTransform(to_pixels, combine=True)
    in_world, to_world = painter.transform(), placement(robot.body.pose, at)
    for ranger in robot.sensors.rangers:
        paint_rays(painter, theme, *rays_of(ranger, episode, at))
    for sonar in robot.sensors.sonars:
        painter.setTransform(aim_of(sonar.ranger, robot, at) * to_world * in_world)
        paint_cone(painter, theme, sonar.ranger, float(episode.registers[sonar.ranger.slot][at]) / 1000, at)
    painter.restore()


def rays_of(ranger: RangerLanes, episode: Episode, at: int) -> tuple[list[QLineF], list[QLineF]]:
    """Those that came back, and those that were lost.

    The robot has moved since it looked. Each ray runs from where the sensor is now to the point that it met then.
    """
    start = (placement(ranger.mount, at) * placement(episode.robot.body.pose, at)).map(QPointF())
    eye = placement(ranger.seen_from, at)
    returned: list[QLineF] = []
    lost: list[QLineF] = []
    for slot, ray in enumerate(ranger.rays, ranger.slot):
        end = eye.map(QPointF(float(ray.cos[at]), float(ray.sin[at])) * float(ray.distance[at]))
        (returned if episode.registers[slot][at] else lost).append(QLineF(start, end))
    return returned, lost


def paint_rays(painter: QPainter, theme: Theme, returned: list[QLineF], lost: list[QLineF]) -> None:
    density = painter.device().devicePixelRatio()
    for rays, opacity in ((lost, 0.14), (returned, 0.45)):
        painter.setPen(pen(faded(theme.warm, min(opacity * density, 1))))
        painter.drawLines(rays)
    dot = pen(theme.warm, 4.5 * density)
    dot.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(dot)
    to_pixels = painter.transform()
    painter.resetTransform()  # Qt draws a point as a short line, which a scale would stretch.
    painter.drawPoints([to_pixels.map(ray.p2()) for ray in returned])
    painter.setTransform(to_pixels)


def paint_cone(painter: QPainter, theme: Theme, ranger: RangerLanes, echo: float, at: int) -> None:
    """In the sensor's own axes. It ends in an arc at the echo's distance; with no echo, it fades away."""
    reach, edge = echo or float(ranger.furthest[at]), ranger.rays[0]
    half = round(16 * math.degrees(math.atan2(edge.sin[at], edge.cos[at])))  # Qt counts sixteenths of a degree.
    glow = QRadialGradient(QPointF(), reach)
    glow.setColorAt(0, faded(theme.warm, 0.35 if echo else 0.18))
    glow.setColorAt(1, faded(theme.warm, 0.12 if echo else 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawPie(around(0, 0, reach), -half, 2 * half)
    if echo:
        painter.setPen(pen(theme.warm, 2 * painter.device().devicePixelRatio()))
        painter.drawArc(around(0, 0, reach), -half, 2 * half)
