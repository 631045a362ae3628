"""Rules and notation. Pure: no server, database, clock or I/O."""
