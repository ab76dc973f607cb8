"""The web server: routes, sockets and pages."""
