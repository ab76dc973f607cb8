"""The network that turns a moment of speech into a vector of the voice."""
