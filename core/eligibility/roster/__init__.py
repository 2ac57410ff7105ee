"""Judges every student on a class's roster, and writes `eligibility.csv`.

1. `tables` finds the tables in a file, using `headings` and `rows`.
2. `draft` guesses what each column and word means. If it is unsure, the teacher confirms it.
3. `students` reads each row with `cells`, and `verdicts` and `summary` give the results.
"""
