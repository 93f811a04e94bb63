"""bmcp lets an AI assistant read and use the browser that its user is logged in to."""

__version__ = "1.0.0"
