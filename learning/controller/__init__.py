"""The integer controller that a chip runs, and the builders that write one."""
