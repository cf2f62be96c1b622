"""The widgets. They draw what the state holds, and turn clicks into commands."""
