"""A crawler from the side."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from app.gui.drawing.ink import pen
from app.gui.drawing.robot import outline, placement
from app.gui.theme import Theme
from physics.crawler.points import SidePoints, side_points
from physics.robot import RobotLanes


def crawler_room(robot: RobotLanes, at: int) -> QRectF:
    """The area that it can fill, from the floor up, with its arm stretched out."""
    body, crawler = robot.body, robot.crawlers[0]
    reach = float(crawler.arm.length[at] + crawler.hand.length[at])
    rear = min(-body.length[at] / 2, crawler.axle_x[at] - crawler.wheel_radius[at])
    height = body.width[at] / 2 - crawler.skid_y[at] + reach * 0.6
    return QRectF(float(body.pose.x[at] + rear), 0, float(body.length[at] / 2 - rear) + reach, float(height))


def propped(points: SidePoints) -> QTransform:
    """Between periods the hand may swing below the floor, so the robot is tipped up about its axle to match."""
    (x, y), (tip_x, tip_y) = points.wheel, points.tip
    angle = math.atan2(max(points.tip_radius - tip_y, 0), abs(tip_x - x))
    return QTransform().translate(x, y).rotateRadians(angle).translate(-x, -y)


def rod(colour: str, metres: float) -> QPen:
    return QPen(QColor(colour), metres, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def paint_crawler(painter: QPainter, to_pixels: QTransform, theme: Theme, robot: RobotLanes, at: int) -> None:
    """`to_pixels` starts from the world's axes."""
    points = side_points(robot, at)
    shoulder, elbow, tip = QPointF(*points.shoulder), QPointF(*points.elbow), QPointF(*points.tip)
    thickness = 2 * points.tip_radius
    painter.save()
    painter.setTransform(propped(points) * to_pixels, combine=True)

    painter.setPen(rod(theme.muted, thickness))
    painter.drawLine(QPointF(*points.skid_root), QPointF(*points.skid) + QPointF(0, thickness / 2))
    painter.setPen(pen(theme.accent, 1.5 * painter.device().devicePixelRatio()))
    painter.setBrush(QColor(theme.chosen))
    painter.drawPath(placement(robot.body.pose, at).map(outline(robot, at)))
    paint_wheel(painter, theme, points)
    for start, end, colour, width in ((shoulder, elbow, theme.accent, 1.4), (elbow, tip, theme.warm, 1)):
        painter.setPen(rod(colour, width * thickness))
        painter.drawLine(start, end)
    painter.setPen(rod(theme.text, thickness / 2))
    painter.setBrush(QColor(theme.panel))
    for joint in (shoulder, elbow):
        painter.drawEllipse(joint, 0.85 * thickness, 0.85 * thickness)
    painter.restore()


def paint_wheel(painter: QPainter, theme: Theme, points: SidePoints) -> None:
    axle, tyre = QPointF(*points.wheel), points.wheel_radius / 5
    radius = points.wheel_radius - tyre / 2
    painter.setPen(rod(theme.text, tyre))
    painter.setBrush(QColor(theme.panel))
    painter.drawEllipse(axle, radius, radius)
    painter.drawEllipse(axle, tyre / 2, tyre / 2)
    painter.setPen(rod(theme.text, tyre / 2))
    painter.drawLine(QLineF(axle, axle + QPointF(math.cos(points.wheel_angle), math.sin(points.wheel_angle)) * radius))
