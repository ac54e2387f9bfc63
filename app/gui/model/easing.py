"""The episode as it is drawn between periods. The picture runs up to a period behind, and so need never guess."""

from dataclasses import replace

from app.gui.drawing.stance import on_the_way
from app.gui.model.playback import Playback
from learning.episodes.episode import Episode


def share_shown(playback: Playback) -> float:
    """How much of the latest period the picture has caught up with, from 0 to 1."""
    if playback.episode is None or playback.is_paused:
        return 1
    seconds = playback.owed + playback.lingered * min(playback.speed, 1)
    return min(seconds / float(playback.episode.robot.clock.period[0]), 1)


def eased(playback: Playback) -> Episode | None:
    """Only its first lane means anything."""
    episode = playback.episode
    if episode is None or (start := playback.tracks.earlier) is None:
        return episode
    share = share_shown(playback)
    if episode.robot.crawlers:  # It moves from rest to rest.
        share = share * share * (3 - 2 * share)
    return replace(episode, robot=on_the_way(start, episode.robot, share))
