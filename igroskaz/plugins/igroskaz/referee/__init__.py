"""The referee of Igroskaz."""
