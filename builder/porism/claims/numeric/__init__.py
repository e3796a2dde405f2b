"""Evaluate our tree at a point, with exact fractions and ball arithmetic. No SymPy here."""
