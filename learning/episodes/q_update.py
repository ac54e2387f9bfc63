"""One Q-learner's step, in the integers that a chip would use. α, γ and ε are in 4,096ths."""

import numpy as np

from physics.lanes import Ints, law

CERTAIN = 4096
WORD = 2**15 - 1


@law
def best_value(values: Ints, first: int, actions: int) -> int:
    best = values[first]
    for entry in range(first + 1, first + actions):
        best = max(best, values[entry])
    return int(best)


@law
def updated(value: int, reward: int, future: int, alpha: int, gamma: int) -> int:
    """Q + α (r + γ max Q′ − Q), rounded, and held within 16 bits."""
    target = min(max(reward, -WORD), WORD) + ((gamma * future + CERTAIN // 2) >> 12)
    return min(max(value + ((alpha * (target - value) + CERTAIN // 2) >> 12), -WORD), WORD)


@law
def below(limit: int, random: int) -> int:
    """A whole number from 0 up to `limit`, from the low 16 bits of a random one."""
    return ((random & 0xFFFF) * limit) >> 16


@law
def choose(values: Ints, first: int, actions: int, epsilon: int, random: int) -> int:
    """The best action, or with the chance ε any. Ties break at random."""
    if below(CERTAIN, random >> 16) < epsilon:
        return below(actions, random)
    best, ties = best_value(values, first, actions), 0
    for action in range(actions):
        ties += int(values[first + action] == best)
    wanted = below(ties, random)
    for action in range(actions):
        wanted -= int(values[first + action] == best)
        if wanted < 0:
            return action
    return 0


# What a batch of learners is told, and what each remembers.
LESSON = np.dtype(
    [
        (name, np.int64)
        for name in (
            "alpha",
            "gamma",
            "epsilon",
            "restart",
            "registers",  # the table's row of the first register
            "counter",  # the register that gives the reward, or -1 for the task's
            "entry",  # the rest are as in TableLayout
            "choice",
            "actions",
            "first_value",
            "entries",
            "choosing_step",
        )
    ]
)
MEMORY = np.dtype(
    [
        (name, np.int64)
        for name in (
            "entry",  # of the action in hand, or -1 if nothing is to be learnt from it
            "earned",  # when that was chosen
            "taken",  # actions so far
            "last_entry",  # the last update: which value, from what, and for what reward
            "last_value",
            "last_reward",
        )
    ]
)
