"""Reading a sheet with a row a game: the site's own, or one that someone keeps at home.

1. `table` finds the rows, and the titles if there are any.
2. `kinds` says what each column's cells are: dates, names, results and so on.
3. `roles` gives each column a role from its kind, with its title as a hint.
4. `layouts` picks the layout that fits those roles, which says who played.
5. `verdicts` says who won, and asks where two readings give other results.
6. `rows` makes an entry of each row.
"""
