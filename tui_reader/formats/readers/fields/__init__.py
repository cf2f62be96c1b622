"""From a row of any format, under any usual names, to a `Record`."""
