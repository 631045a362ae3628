"""Moves as people write them: Chinese, WXF, coordinates (ICCS) and XBoard's algebraic."""
