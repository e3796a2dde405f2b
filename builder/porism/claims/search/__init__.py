"""Look for derivations. Nothing here is trusted: a fault can cost a verdict, but not grant one."""
