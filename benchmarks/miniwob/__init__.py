"""Solves MiniWoB++ tasks with rule-based solvers that see nothing but bmcp's replies.

MiniWoB++ is maintained by the Farama Foundation (MIT licence, https://miniwob.farama.org). Its pages are fetched from
PyPI on the first run and served unchanged. Run `python -m benchmarks.miniwob [--seeds N] [TASK ...]`.
"""
