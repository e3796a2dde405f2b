"""Look for derivations. Nothing here is trusted: a fault can cost a verdict, but never grant one."""
