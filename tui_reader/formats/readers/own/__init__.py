"""What our own exports carry beyond anyone else's files."""
