"""The lobby of every table, duel and tournament: its screens, its presses, Resume and Manage."""
