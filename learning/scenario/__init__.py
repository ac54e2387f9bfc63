"""The scenario file: a robot, its world, its task, its controller and how to train it."""
