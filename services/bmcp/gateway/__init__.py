"""The gateway service: admits browsers, and brokers calls to them between their audit records."""
