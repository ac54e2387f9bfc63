"""A genome as one C header, with the interpreter inside it."""

import textwrap
from string import Template

import numpy as np

from assets import ASSETS
from learning.genome import Genome
from physics.sensors.signal import Channel


def c_files(genome: Genome) -> dict[str, str]:
    controller, robot = genome.controller, genome.scenario.robot
    template = Template((ASSETS / "firmware" / "genome.h.template").read_text(encoding="utf-8"))
    words = ", ".join(map(str, np.frombuffer(controller.code, "<i2")))
    header = template.substitute(
        id=controller.id,
        scenario=quoted(genome.scenario.name),
        exam=f"succeeded in {genome.exam}, in simulation" if genome.exam else "not taken",
        period=f"{robot.timing.period.value * 1000:g}",
        period_us=round(robot.timing.period.value * 1e6),
        readings=listing("readings", robot.readings),
        commands=listing("commands", robot.commands),
        stored=len(controller.code),
        ram=2 * len(controller.registers),
        reading_count=controller.readings,
        command_count=controller.commands,
        register_count=len(controller.registers),
        interpreter=(ASSETS / "firmware" / "controller.h").read_text(encoding="utf-8"),
        words=textwrap.indent(textwrap.fill(words, 112, break_on_hyphens=False), "    "),
    )
    return {"skidpad_genome.h": header}


def listing(array: str, channels: list[Channel]) -> str:
    return "".join(
        f"       {array}[{k}]  {quoted(channel.name)}: {channel.kind}, {channel.low} to {channel.high} {channel.unit}\n"
        for k, channel in enumerate(channels)
    )


def quoted(name: str) -> str:
    """A user's name for something, in a form that cannot end or nest a comment."""
    visible = "".join(filter(str.isprintable, name))
    return '"' + visible.replace("*/", "* /").replace("/*", "/ *") + '"'
