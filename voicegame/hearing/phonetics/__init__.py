"""How words and names are said, and how alike they sound."""
