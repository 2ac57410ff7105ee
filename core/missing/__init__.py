"""The cards that a list lacks, and what is said beside that report."""
