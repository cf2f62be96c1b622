"""From the terminal's bytes to an action, through one queue."""
