"""Does everyday tasks in real apps through bmcp's tools alone, in hidden tabs, and judges each by the app's own data.

Each app is installed once into the user's cache, from PyPI, npm, conda-forge (with micromamba) or Debian 12. Each task
gets a new browser and a new server on loopback, with fresh data. Run `python -m benchmarks.apps [NAME ...]`.
"""
