"""The episode loop, the two engines that run it, and the exam."""
