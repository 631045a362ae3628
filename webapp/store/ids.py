"""The ids of what is stored. Whoever has one may look, so none can be guessed."""

import secrets


def new_id() -> str:
    """About 80 bits, in letters that survive being read aloud or ending a link in a chat."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16))
