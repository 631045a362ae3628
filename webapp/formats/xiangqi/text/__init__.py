"""FENs, engine commands, PGN, WXF and bare lists. They differ only in which tokens they use, so
one pass reads them all, in any mixture."""
