"""The world, to scale, with the robot running in it."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from app.gui.actions import Actions
from app.gui.drawing.camera import Camera
from app.gui.drawing.floor import paint_legends
from app.gui.drawing.framing import framed, landmarks
from app.gui.drawing.ink import sheet, smooth
from app.gui.drawing.robot import outline, paint_ghosts, placement
from app.gui.drawing.story import outcome_in_words, paint_action, paint_ground
from app.gui.model.document import Document
from app.gui.model.easing import eased
from app.gui.theme import faded
from learning.episodes.episode import Episode
from learning.episodes.scoring import Ending

MARGIN = 44  # pixels round what is fitted
ROBOT_SIZE = 34  # pixels across a robot that the camera follows
REACH = 16  # pixels within which the mouse takes hold of a thing
ZOOM = 1.25  # for each notch of the wheel
ROBOT = -1  # in place of a lamp's index


class WorldView(QWidget):
    """The floor and the tracks are kept in an image, so a frame paints only what has moved."""

    def __init__(self, document: Document, commands: Actions) -> None:
        super().__init__()
        self.document, self.playback = document, document.playback
        self.camera, self.is_fitting, self.area = Camera(1, 1), True, QRectF(-1, -1, 2, 2)
        self.ground, self.painted = QImage(), (0, 0)
        self.ground_key: object = None
        self.held: int | None = None
        self.grip: QPointF | None = None  # where the mouse last was, while it is down
        self.setMinimumSize(320, 200)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("World")
        commands.fit.triggered.connect(self.fit)
        commands.zoom_in.triggered.connect(lambda: self.zoom(ZOOM, QRectF(self.rect()).center()))
        commands.zoom_out.triggered.connect(lambda: self.zoom(1 / ZOOM, QRectF(self.rect()).center()))
        document.opened.connect(self.fit)
        document.changed.connect(self.update)
        self.playback.began.connect(self.begin)
        self.playback.moved.connect(self.keep_up)

    def begin(self) -> None:
        self.held = self.grip = None
        if self.is_fitting:
            self.fit()

    def fit(self) -> None:
        if self.playback.episode:
            self.area, self.is_fitting = landmarks(self.playback.scenario, self.playback.episode, 0), True
            self.keep_up()

    def keep_up(self) -> None:
        """Follow the robot. If it leaves the view, widen that: in a leap, since each change repaints the ground."""
        episode = eased(self.playback)
        if episode and self.is_fitting and self.grip is None:
            self.camera = framed(self.camera, self.area, MARGIN, episode, 0, ROBOT_SIZE)
            if not self.camera.seen.contains(placement(episode.robot.body.pose, 0).map(QPointF())):
                self.area |= landmarks(self.playback.scenario, episode, 0)
                self.camera = framed(self.camera, self.area, MARGIN, episode, 0, ROBOT_SIZE)
        self.update()

    def look(self, camera: Camera) -> None:
        self.camera = camera
        self.update()

    def zoom(self, factor: float, pixel: QPointF) -> None:
        self.is_fitting = False
        self.look(self.camera.zoomed(factor, pixel))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera = replace(self.camera, width=self.width(), height=self.height())
        self.keep_up()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM ** (event.angleDelta().y() / 120), event.position())

    def thing_at(self, pixel: QPointF) -> int | None:
        episode = eased(self.playback)
        if self.playback.playing is None or episode is None or episode.robot.crawlers:
            return None
        for index, lamp in enumerate(episode.world.light.lamps):
            if QLineF(pixel, self.camera.to_pixels(float(lamp.x[0]), float(lamp.y[0]))).length() < REACH:
                return index
        to_pixels = placement(episode.robot.body.pose, 0) * self.camera.transform
        body = to_pixels.map(outline(episode.robot, 0))
        return ROBOT if body.contains(pixel) or QLineF(pixel, to_pixels.map(QPointF())).length() < 2 * REACH else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.grip = event.position()
        self.held = self.thing_at(self.grip) if event.button() == Qt.MouseButton.LeftButton else None
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, place = event.position(), self.camera.to_metres(event.position())
        if self.grip is None:
            self.setCursor(
                Qt.CursorShape.ArrowCursor if self.thing_at(pixel) is None else Qt.CursorShape.OpenHandCursor
            )
        elif self.held is None:
            self.look(self.camera.panned(pixel - self.grip))
            self.grip, self.is_fitting = pixel, False
        elif self.held == ROBOT:
            self.playback.hold_robot(place.x(), place.y())
        else:
            self.playback.hold_lamp(self.held, place.x(), place.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.held = self.grip = None
        self.playback.release()
        self.unsetCursor()

    def paintEvent(self, event: QPaintEvent) -> None:
        episode, theme = eased(self.playback), self.document.appearance.theme
        if episode is None:
            return
        self.update_ground(episode)
        scenario, ghosts = self.playback.scenario, self.document.population.poses
        has_driven_here = self.playback.tracks.earlier is not None  # If it was carried, its rays are out of date.
        with smooth(QPainter(self)) as painter:
            painter.drawImage(0, 0, self.ground)
            if ghosts:
                paint_ghosts(painter, self.camera, theme, outline(episode.robot, 0), ghosts)
            paint_action(painter, self.camera, theme, scenario, episode, 0, has_beams=has_driven_here)
            self.paint_captions(painter, episode, has_ghosts=ghosts is not None)

    def update_ground(self, episode: Episode) -> None:
        theme, tracks, density = self.document.appearance.theme, self.playback.tracks, self.devicePixelRatio()
        lamps = [(lamp.x[0], lamp.y[0]) for lamp in episode.world.light.lamps]
        key = self.camera, theme, density, lamps, tracks, tracks.forgotten
        if key != self.ground_key:
            self.ground, self.ground_key, self.painted = sheet(self.width(), self.height(), density), key, (0, 0)
            with smooth(QPainter(self.ground)) as painter:
                painter.setFont(self.font())
                paint_ground(painter, self.camera, theme, self.playback.scenario, episode, 0)
                paint_legends(painter, self.camera, theme, self.playback.scenario, episode, 0)
        with smooth(QPainter(self.ground)) as painter:
            self.painted = tracks.paint(painter, self.camera, theme, self.painted)

    def paint_captions(self, painter: QPainter, episode: Episode, *, has_ghosts: bool) -> None:
        theme, playback, side = self.document.appearance.theme, self.playback, Qt.AlignmentFlag
        ending = episode.outcome.ending[0]
        state = outcome_in_words(episode, 0) if playback.is_ready else "Preparing the simulator…"
        colour = theme.muted if ending == Ending.RUNNING else theme.good if ending == Ending.SUCCESS else theme.bad
        advice = "Ghosts are the rest of the population" if has_ghosts else what_to_drag(episode)
        frame = QRect(14, 10, self.width() - 28, self.height() - 20)
        for text, ink, corner in (
            (self.subject(), theme.text, side.AlignLeft),
            (f"Paused · {state}" if playback.is_paused else state, colour, side.AlignRight),
            (advice, theme.ghost if has_ghosts else theme.muted, side.AlignRight | side.AlignBottom),
        ):
            if playback.scenario.world.obstacles:  # They may lie under it.
                patch = painter.boundingRect(frame, corner, text).adjusted(-5, -2, 5, 2)
                painter.fillRect(patch, faded(theme.floor, 0.85))
            painter.setPen(QColor(ink))
            painter.drawText(frame, corner, text)

    def subject(self) -> str:
        card, playback = self.document.watched, self.playback
        if playback.pilot:
            return playback.pilot.title
        if card is None:
            return "Untrained: press Train"
        if playback.is_replay:
            return f"{card.title} · replay of episode {playback.seed} on the {playback.engine} engine"
        return f"{card.title} · the best so far" if self.document.is_in_training(card) else card.title


def what_to_drag(episode: Episode) -> str:
    if episode.robot.crawlers:
        return "Seen from the side"
    return "Drag the lamp or the robot" if episode.world.light.lamps else "Drag the robot"
