"""The body against solid things, which are smooth and do not bounce.

A contact is found before the step that would make it, and takes away just the speed that would carry
the body inside. No speed is then high enough to pass through a wall.
"""

import numpy as np

from physics.body import BodyLanes
from physics.lanes import Lanes, Mask, floats, law
from physics.lanes.maths import clamp, rotate, sign
from physics.scenery import DiscLanes, Scenery, WallLanes
from physics.sensors.bumper import BumperLanes, press

SKIN = 2e-4  # m. Any nearer is touching.
PASSES = 4  # In a corner, each wall's push can turn the body into the other. If that goes on, it is wedged.

# In the body's axes: the gap, the direction in which the shape pushes, and the point at which it does.
type Contact = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]


@law
def with_point(body: BodyLanes, x: Lanes, y: Lanes, radius: Lanes, as_box: int) -> Contact:
    on_x, on_y, own_radius = floats(0), floats(0), body.radius
    if as_box:
        inset = 0.4999  # A point that has got inside still has a way out.
        on_x = clamp(x, -body.length / 2, body.length / 2) * (2 * inset)
        on_y = clamp(y, -body.width / 2, body.width / 2) * (2 * inset)
        own_radius = floats(0)
    distance = np.sqrt((on_x - x) * (on_x - x) + (on_y - y) * (on_y - y) + 1e-18)
    push_x, push_y = (on_x - x) / distance, (on_y - y) / distance
    return distance - radius - own_radius, push_x, push_y, on_x - push_x * own_radius, on_y - push_y * own_radius


@law
def with_disc(body: BodyLanes, disc: DiscLanes, as_box: int) -> Contact:
    x, y = rotate(disc.x - body.pose.x, disc.y - body.pose.y, body.pose.cos, -body.pose.sin)
    return with_point(body, x, y, disc.radius, as_box)


@law
def with_wall(body: BodyLanes, wall: WallLanes, as_box: int) -> Contact:
    """The wall's point nearest to the body, or for a box, to its corner that faces the wall."""
    x, y = rotate(wall.x - body.pose.x, wall.y - body.pose.y, body.pose.cos, -body.pose.sin)
    cos, sin = rotate(wall.cos, wall.sin, body.pose.cos, -body.pose.sin)
    side = sign(x * sin - y * cos)
    push_x, push_y, corner_x, corner_y = -side * sin, side * cos, floats(0), floats(0)
    if as_box:
        corner_x, corner_y = -sign(push_x) * body.length / 2, -sign(push_y) * body.width / 2
    along = (corner_x - x) * cos + (corner_y - y) * sin
    within = clamp(along, -wall.half_length, wall.half_length)
    end = with_point(body, x + within * cos, y + within * sin, floats(0), as_box)
    if not as_box:
        return end
    faces, gap = within == along, (corner_x - x) * push_x + (corner_y - y) * push_y
    return (
        np.where(faces, gap, end[0]),
        np.where(faces, push_x, end[1]),
        np.where(faces, push_y, end[2]),
        np.where(faces, corner_x, end[3]),
        np.where(faces, corner_y, end[4]),
    )


@law
def resist(
    body: BodyLanes, contact: Contact, is_near: Mask, step: Lanes, bumpers: list[BumperLanes], is_solid: bool
) -> Lanes:
    """Note a touch, keep the body out, and return the speed that this gave it."""
    gap, push_x, push_y, x, y = contact
    arm = (x - body.centre_x) * push_y - (y - body.centre_y) * push_x
    opening = body.forward * push_x + body.left * push_y + body.spin * arm
    touches = is_near & (gap + np.minimum(opening, 0.0) * step < SKIN)
    body.touching = np.where(touches, 1.0, body.touching)
    for bumper in bumpers:
        press(bumper, x, y, touches)
    if not is_solid:
        return floats(0)
    excess = -np.maximum(gap, gap / 5) / step - opening  # An overlap is eased out, so that it adds little speed.
    impulse = np.where(is_near & (excess > 1e-5), excess / (body.per_mass + arm * arm * body.per_inertia), 0.0)
    gain = impulse * body.per_mass
    body.forward, body.left = body.forward + gain * push_x, body.left + gain * push_y
    body.spin = body.spin + impulse * arm * body.per_inertia
    return gain


@law
def meet(body: BodyLanes, scenery: Scenery, step: Lanes, bumpers: list[BumperLanes], is_solid: bool) -> None:
    """Feel what the coming step will touch; and unless another engine sees to that, stop short of it."""
    # A box that spins fast enough swings its corners past any contact, so it also has the disc that fits inside it.
    pose, outlines = body.pose, 1 + body.is_box
    for _ in range(PASSES):
        pushed = floats(0)
        reach = body.extent + (np.abs(body.forward) + np.abs(body.left) + np.abs(body.spin) * body.extent) * step + SKIN
        for layer in scenery.layers:
            for disc in layer.discs:
                if layer.is_page and np.all(disc.beyond > reach):
                    break
                dx, dy, apart = disc.x - pose.x, disc.y - pose.y, reach + disc.radius
                is_near = dx * dx + dy * dy < apart * apart
                for as_box in range(outlines if np.any(is_near) else 0):
                    pushed = pushed + resist(body, with_disc(body, disc, as_box), is_near, step, bumpers, is_solid)
            for wall in layer.walls:
                if layer.is_page and np.all(wall.beyond > reach):
                    break
                along, across = rotate(wall.x - pose.x, wall.y - pose.y, wall.cos, -wall.sin)
                is_near = (np.abs(across) < reach) & (np.abs(along) < reach + wall.half_length)
                for as_box in range(outlines if np.any(is_near) else 0):
                    pushed = pushed + resist(body, with_wall(body, wall, as_box), is_near, step, bumpers, is_solid)
        if not np.any(pushed > 0):
            return
    is_wedged = pushed * step > SKIN
    body.forward, body.left = np.where(is_wedged, 0.0, body.forward), np.where(is_wedged, 0.0, body.left)
    body.spin = np.where(is_wedged, 0.0, body.spin)
