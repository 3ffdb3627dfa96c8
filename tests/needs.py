"""For tests that need something which a fresh machine may lack."""

import os

import pytest


def need(found, what):
    """Skip with a plain notice if it is absent, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found
