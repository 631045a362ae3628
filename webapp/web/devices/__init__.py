"""One visitor on several browsers, with no account."""
