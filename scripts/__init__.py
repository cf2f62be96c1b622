"""Learns the tables in tui_reader/text/learnt. Run each from the project's root, as docs/text.md shows."""
