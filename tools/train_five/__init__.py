"""Makes the network of five in a row from the engine's own games."""
