"""The real thing, set up for tests and benchmarks: `bmcp up`, Chromium with the extension, and local sites."""
