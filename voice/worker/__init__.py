"""The child process that listens, its messages, and the server's client for it."""
