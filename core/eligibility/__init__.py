"""Who qualifies for which project, and the rules that a server writes for that."""
