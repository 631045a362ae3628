"""The web app: pages, the JSON API, sockets and the server."""
