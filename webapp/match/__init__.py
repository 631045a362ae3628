"""One game between two seats: a command and the time give an event or a refusal. Pure."""
