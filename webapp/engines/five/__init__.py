"""The engine, the prover and the computer player for five in a row, under each rule."""
