"""Evaluate a claim as it was parsed, and hunt for a point at which it fails. See `hunt`.

Nothing here is trusted: it proposes witnesses, and it can veto a pass. It shares no code with the
search or the verifier, so that one fault can't fool both.
"""
