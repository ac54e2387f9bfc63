"""The robot from above, and its ghosts."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient, QTransform

from app.gui.drawing.camera import Camera
from app.gui.drawing.ink import around, pen
from app.gui.theme import Theme, faded
from learning.episodes.episode import Episode
from physics.body import Pose
from physics.robot import RobotLanes
from physics.sensors.bumper import BumperLanes
from physics.sensors.ranging import NO_SERVO, RangerLanes
from physics.wheels import CASTER, FREE

FIELD = 50  # degrees to each side of a light cell that its fan spans


def placement(pose: Pose, at: int) -> QTransform:
    """From a thing's own axes to those of whatever it stands on."""
    cos, sin = float(pose.cos[at]), float(pose.sin[at])
    return QTransform(cos, sin, -sin, cos, float(pose.x[at]), float(pose.y[at]))


def aim_of(ranger: RangerLanes, robot: RobotLanes, at: int) -> QTransform:
    """From a range sensor's own axes, as any servo has turned them, to the robot's."""
    degrees = 0 if ranger.servo == NO_SERVO else float(robot.servos[ranger.servo].angle[at])
    return placement(ranger.mount, at).rotate(degrees)


def wheel_places(robot: RobotLanes, at: int) -> list[QPointF]:
    """From the body's middle."""
    x, y = robot.body.centre_x[at], robot.body.centre_y[at]
    return [QPointF(float(wheel.x[at] + x), float(wheel.y[at] + y)) for wheel in robot.wheels]


def outline(robot: RobotLanes, at: int) -> QPainterPath:
    path, body = QPainterPath(), robot.body
    if not body.is_box:
        path.addEllipse(QPointF(), float(body.radius[at]), float(body.radius[at]))
    else:
        length, width = float(body.length[at]), float(body.width[at])
        path.addRoundedRect(QRectF(-length / 2, -width / 2, length, width), width / 12, width / 12)
    return path


def paint_robot(painter: QPainter, to_pixels: QTransform, theme: Theme, episode: Episode, at: int) -> None:
    """`to_pixels` starts from the robot's own axes."""
    robot, shape = episode.robot, outline(episode.robot, at)
    size = min(shape.boundingRect().width(), shape.boundingRect().height()) / 2  # m. Parts have no size of their own.
    painter.save()
    painter.setTransform(to_pixels, combine=True)
    on_body = painter.transform()

    for cell in robot.sensors.cells:
        painter.setTransform(placement(cell.mount, at) * on_body)
        paint_fan(painter, theme, size, float(episode.registers[cell.slot][at] / cell.full_scale[at]))
    painter.setTransform(on_body)
    painter.setPen(pen(theme.accent, 1.5 * painter.device().devicePixelRatio()))
    painter.setBrush(QColor(theme.chosen))
    painter.drawPath(shape)
    for bumper in robot.sensors.bumpers:
        is_pressed = bumper.pressed[at] or episode.registers[bumper.slot][at]
        painter.fillPath(bumper_strip(bumper, shape, at), QColor(theme.bad if is_pressed else theme.muted))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.accent))
    nose = [(0.45, 0), (-0.3, 0.32), (-0.12, 0), (-0.3, -0.32)]
    painter.drawPolygon([QPointF(x, y) * size for x, y in nose])

    for wheel, place in zip(robot.wheels, wheel_places(robot, at), strict=True):
        cos, sin = float(wheel.roll.cos[at]), float(wheel.roll.sin[at])
        painter.setTransform(QTransform(cos, sin, -sin, cos, place.x(), place.y()) * on_body)
        painter.setBrush(QColor(theme.muted if wheel.motor in (FREE, CASTER) else theme.text))
        if wheel.motor == CASTER:
            painter.drawEllipse(QPointF(), 0.16 * size, 0.16 * size)
        else:
            painter.drawRoundedRect(QRectF(-0.36 * size, -0.13 * size, 0.72 * size, 0.26 * size), size / 12, size / 12)
    painter.setBrush(QColor(theme.lamp))
    for cell in robot.sensors.cells:
        painter.setTransform(placement(cell.mount, at) * on_body)
        painter.drawEllipse(QPointF(), 0.1 * size, 0.1 * size)
    painter.setBrush(QColor(theme.warm))
    for ranger in robot.sensors.rangers:
        painter.setTransform(aim_of(ranger, robot, at) * on_body)
        painter.drawEllipse(QPointF(), 0.12 * size, 0.12 * size)
    for sonar in robot.sensors.sonars:
        painter.setTransform(aim_of(sonar.ranger, robot, at) * on_body)
        painter.drawRoundedRect(QRectF(-0.08 * size, -0.3 * size, 0.16 * size, 0.6 * size), size / 16, size / 16)
    painter.restore()


def bumper_strip(bumper: BumperLanes, body: QPainterPath, at: int) -> QPainterPath:
    """The part of the body's rim that lies within the bumper's arc."""
    middle = math.degrees(math.atan2(bumper.sin[at], bumper.cos[at]))
    half = math.degrees(math.acos(max(bumper.cos_of_half_arc[at], -1)))
    # Qt flattens curves coarsely when it combines paths, so that is done at a scale where it does not show.
    enlarged = 100 / body.boundingRect().width()
    outer, inner = (QTransform.fromScale(enlarged * k, enlarged * k).map(body) for k in (1.08, 0.9))
    wedge = QPainterPath(QPointF())
    wedge.arcTo(around(0, 0, outer.boundingRect().width() + outer.boundingRect().height()), -middle - half, 2 * half)
    return QTransform.fromScale(1 / enlarged, 1 / enlarged).map(outer.subtracted(inner).intersected(wedge))


def paint_fan(painter: QPainter, theme: Theme, size: float, reading: float) -> None:
    """Which way a light cell looks. The more it reads, from 0 to 1, the stronger its fan."""
    glow = QRadialGradient(QPointF(), size)
    glow.setColorAt(0, faded(theme.lamp, min(0.25 + 0.75 * reading**2, 1)))
    glow.setColorAt(1, faded(theme.lamp, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawPie(QRectF(-size, -size, 2 * size, 2 * size), -16 * FIELD, 32 * FIELD)


def paint_ghosts(painter: QPainter, camera: Camera, theme: Theme, shape: QPainterPath, poses: Pose) -> None:
    painter.save()
    painter.setPen(pen(faded(theme.ghost, 0.6)))
    painter.setBrush(faded(theme.ghost, 0.1))
    to_pixels, nose = camera.transform, QLineF(0, 0, shape.boundingRect().right(), 0)
    for ghost in range(len(poses.x)):
        painter.setTransform(placement(poses, ghost) * to_pixels)
        painter.drawPath(shape)
        painter.drawLine(nose)
    painter.restore()


def close_up(robot: RobotLanes, frame: QRectF) -> QTransform:
    """From the robot's own axes to the middle of a frame, facing up, with room for its sensors' fans."""
    body = outline(robot, 0).boundingRect()
    scale = 0.52 * min(frame.height() / body.width(), frame.width() / body.height())
    return QTransform(0, -scale, -scale, 0, frame.center().x(), frame.center().y())
