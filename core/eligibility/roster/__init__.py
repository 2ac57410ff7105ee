"""A class's roster in, `eligibility.csv` out.

bytes → `tables` (`headings`, `rows`) → a `draft` of what each column and word means
→ if that is not plain, the teacher confirms it → `students` (`cells`) → `verdicts`, `summary`
"""
