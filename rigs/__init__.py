"""What the tests and the scripts both stand on: virtual devices, scripted tables, and scenes made of recordings."""
