"""Findings to messages, and messages to people."""
