"""The Python interface: one task in this process, through the functions that the rules call."""
