"""What keeps the fits exact and quick: scaling, factorising, solvers and their budgets."""
