"""The prover and the computer player for tic-tac-toe."""
