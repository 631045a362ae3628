"""Serving the app on gevent."""
