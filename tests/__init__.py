from igroskaz import plugins

# Here and not in conftest.py, so that a module of the tests run with `python -m` has the games too.
plugins.load()
