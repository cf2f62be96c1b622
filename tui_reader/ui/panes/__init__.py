"""The widgets, which draw the state, and the lines and colours that they draw with."""
