"""Giving every definition one style, and keeping a family game clean."""
