"""A whole episode in one still picture."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.gui.drawing.camera import Camera
from app.gui.drawing.floor import landmarks, paint_floor
from app.gui.drawing.robot import paint_robot, placement
from app.gui.drawing.tracks import Tracks
from app.gui.theme import Theme
from learning.episodes.episode import Episode
from learning.episodes.scoring import Ending
from learning.scenario.schema import Scenario


def extent(episode: Episode) -> QRectF:
    """The area in which a trace takes place."""
    pose = episode.robot.body.pose
    path = QRectF(QPointF(float(pose.x.min()), float(pose.y.min())), QPointF(float(pose.x.max()), float(pose.y.max())))
    return landmarks(episode, 0) | landmarks(episode, -1) | path


def tracks_of(episode: Episode) -> Tracks:
    tracks = Tracks(most_lines=None)
    for period in range(len(episode.outcome.periods)):
        tracks.add(episode, period)
    return tracks


def paint_story(
    painter: QPainter, camera: Camera, theme: Theme, scenario: Scenario, episode: Episode, tracks: Tracks
) -> None:
    paint_floor(painter, camera, theme, episode, -1)
    tracks.paint(painter, camera, theme)
    paint_robot(painter, placement(episode.robot.body.pose, -1) * camera.transform, theme, scenario.robot, episode, -1)


def outcome_in_words(episode: Episode, at: int) -> str:
    ending, seconds = Ending(episode.outcome.ending[at]), episode.outcome.seconds[at]
    return f"{seconds:.2f} s" if ending == Ending.RUNNING else f"{ending.words.capitalize()} after {seconds:.1f} s"
