"""Rebuilds the reader's models from rendered dice."""
