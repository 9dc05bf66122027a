"""Findings and claims to pages, a feed and tables."""
