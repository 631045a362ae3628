"""The compiled board, network, search and prover."""
