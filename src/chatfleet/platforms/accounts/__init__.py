"""Signing in: the saved credentials, refreshing them, and the two ways of getting them."""
