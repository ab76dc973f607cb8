"""Sources of sound: files, microphones and browsers, all brought to 16 kHz mono."""
