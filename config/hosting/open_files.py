"""Every open page keeps a connection, and systems start with room for only a few hundred."""

import sys


def allow_open_files(wanted: int) -> int:
    """Raise this process's limit as far toward that as it can go, and return it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
