"""What the user's hand asks for, by keys or by mouse."""

type Way = tuple[float, float]  # right and forward, each from -1 to 1

CENTRE = 0.0, 0.0
RISE, FALL = 0.8, 0.2  # s in which a key takes the stick all the way out, and in which it springs back


def eased(now: float, wanted: float, seconds: float) -> float:
    reach = seconds / (FALL if now * (wanted - now) < 0 else RISE)
    return now + min(max(wanted - now, -reach), reach)


class Stick:
    def __init__(self) -> None:
        self.let_go()

    def let_go(self) -> None:
        self.position: Way = CENTRE
        self.held: dict[int, Way] = {}  # by key, the latest last
        self.tapped: Way | None = None  # since the last period, so that the shortest tap still counts
        self.dragged: Way | None = None

    def press(self, key: int, way: Way) -> None:
        self.held[key] = self.tapped = way

    def release(self, key: int) -> None:
        self.held.pop(key, None)

    def drag(self, way: Way | None) -> None:
        self.dragged, self.position = way, way or CENTRE

    @property
    def is_touched(self) -> bool:
        return bool(self.held or self.tapped or self.dragged)

    def glide(self, seconds: float) -> Way:
        """Where it is after one more period. Keys move it gradually, so that a tap is gentle."""
        ways = {*self.held.values(), self.tapped or CENTRE}
        x, y = (eased(self.position[part], sum(way[part] for way in ways), seconds) for part in (0, 1))
        self.position, self.tapped = self.dragged or (x, y), None
        return self.position

    def flick(self) -> Way:
        """The one way that it was pushed last."""
        way, self.tapped = self.dragged or self.tapped or next(reversed(self.held.values()), CENTRE), None
        return way
