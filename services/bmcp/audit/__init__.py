"""The audit service, sole writer of the log, and the code that reads the log back."""
