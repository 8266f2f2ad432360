"""The table by keyboard and screen."""
