"""The bot that tells stories, and the guided first story."""
