"""Request and reply between services: msgpack over ZeroMQ, encrypted, and delivered at most once."""
