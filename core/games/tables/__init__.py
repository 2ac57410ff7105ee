"""Games played at a table: `table.py` seats the players, and each game supplies its rules."""
