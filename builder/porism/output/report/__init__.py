"""Faults written out: for people, for programs, for GitHub and as SARIF."""
