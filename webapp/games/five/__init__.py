"""Five in a row: tic-tac-toe with Black, White, and points that have names like h8."""
