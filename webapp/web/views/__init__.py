"""The routes. They read a request and choose a response; the work is done below them."""
