"""Discrete actions: a short list of command sets, of which a controller picks one."""

from learning.controller.blueprint import Draft
from physics.quantities import FieldError
from physics.sensors.signal import Channel

MOST_ACTIONS = 256


def check_actions(actions: list[list[int]], channels: list[Channel]) -> None:
    if not 2 <= len(actions) <= MOST_ACTIONS:
        raise FieldError("controller.actions", f"must list 2 to {MOST_ACTIONS} actions")
    for index, action in enumerate(actions):
        fits = len(action) == len(channels) and all(c.low <= n <= c.high for n, c in zip(action, channels, strict=True))
        if not fits:
            wanted = ", ".join(f"{channel.name} from {channel.low} to {channel.high}" for channel in channels)
            raise FieldError(f"controller.actions.{index}", f"must be one number for each command: {wanted}")


def write_commands(draft: Draft, choice: range, actions: list[list[int]], channels: list[Channel]) -> range:
    """The commands of the action whose number is in `choice`."""
    check_actions(actions, channels)
    commands = draft.allocate(channel.name for channel in channels)
    for index, column in enumerate(zip(*actions, strict=True)):
        draft.add("lookup", commands[index:][:1], choice, width=len(column), table=column)
    return commands


def action_name(action: list[int]) -> str:
    return f"action {', '.join(map(str, action))}"[:80]
