"""Rules and search. Pure: no server, database, clock or I/O."""
