"""Problems to solve: the ladder, the daily problem, a study, or one position."""
